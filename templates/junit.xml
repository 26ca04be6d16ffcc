<?xml version="1.0" encoding="UTF-8"?>
{%- macro totals() -%}
name="{{ title }}" tests="{{ cases.len() }}" failures="{{ self.count("failure") }}" errors="{{ self.count("error") }}" skipped="{{ self.count("skipped") }}"
{%- endmacro %}
<testsuites {{ totals() }}>
  <testsuite {{ totals() }}>
    {%- for case in cases %}
    {%- if let Some(element) = case.element %}
    <testcase name="{{ case.name }}" classname="{{ case.class }}">
      <{{ element }} message="{{ case.message }}" type="{{ case.verdict }}">{{ case.details }}</{{ element }}>
    </testcase>
    {%- else %}
    <testcase name="{{ case.name }}" classname="{{ case.class }}"/>
    {%- endif %}
    {%- endfor %}
  </testsuite>
</testsuites>

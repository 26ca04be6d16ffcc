// The rules for the pages' JavaScript. Undefined names are left to tsc, which knows the browser's.
const { recommended } = require("@eslint/js").configs;

module.exports = [recommended, { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } }];

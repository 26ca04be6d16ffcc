//! What first-year programs do with numbers, arrays and words, as a grammar. Arbitrary code seldom has the sorts, totals
//! and quotients that the special counters look for. `$name` stands for any of the alternatives of that name, and the
//! marks are those of `variants`.

use fastrand::Rng;

use super::inputs::Kind;
use crate::ir::Primitive;

const INT: Kind = Kind::Whole(Primitive::Int);

/// A method's inputs, and the rule for its body, which returns a long.
pub const THEMES: [(&[(&str, Kind)], &str); 6] = [
    (&[("x", INT), ("y", INT)], "$numbers"),
    (&[("x", INT), ("y", INT), ("z", INT)], "x = x «*¦+» z + $k; $numbers"),
    (&[("a", Kind::Array)], "int t = $k; $array"),
    (&[("a", Kind::Array)], "int t = $k; $array"),
    (&[("t", INT), ("a", Kind::Array)], "$array"),
    (&[("s", Kind::Text), ("w", Kind::Words)], "$text"),
];

const RULES: &[(&str, &[&str])] = &[
    ("k", &["«0¦1»", "«1¦0»", "«2¦3»", "«3¦-2»", "«5¦4»", "«10¦9»"]),
    ("compares", &["«==¦<=»", "«<¦<=»", "«>¦>=»", "«!=¦>»", "«<=¦==»"]),
    ("numbers", &["return $number;", "return $number $compares $number ? 1 : 0;", "long r = $k; $loop return r $compares $number ? r : $k;"]),
    ("number", &[
        "«x¦y»", "$k", "‹x % y¦(x - x / y * y)›", "«x / y¦y / x»", "(x «%¦/» $k + y)", "‹x / 2 / 3¦x / 6›", "‹x % 6 / 2¦x / 2 % 3›",
        "‹(x + y) * (x «-¦+» y)¦(x * x - y * y)›", "‹Math.abs(x - y)¦(x - y < 0 ? y - x : x - y)›", "«Math.floorMod(x, y)¦x % y»",
        "«Math.round((double) x / y)¦x / y¦(int) (x / (float) y + 0.5)»", "(int) Math.«ceil¦floor»(x / 4.0)", "(x / (double) y == x / y ? 1 : 0)",
        "‹2 * (x + y)¦(x + y + y + x)›", "(($number) % ($number))", "‹(long) x * y¦y * (long) x›", "‹(x >> 1)¦Math.floorDiv(x, 2)›",
    ]),
    ("loop", &[
        "for (int i = $k; i «<¦<=» x % 200; i«++¦ += 2») r += $step;",
        "for (int i = x % 200; i «>¦>=» y % 9; i -= «1¦3») { r += $step; y «+¦-»= 0; }",
        "int i = $k, u = 0; while (i «<=¦<» x % 150 + y % 50) { u += i; r «-¦+»= u; i++; }",
        "for (int n = x; n «!=¦>» 0; n /= 10) r += n % 10;",
        "r += ‹down(x % 90)¦(x % 90 < 1 ? 0 : x % 90 * (x % 90 + 1) / 2)›;",
    ]),
    ("step", &["«i¦1»", "«y¦i»", "i * «i¦2»", "2 * i «+¦-» y", "i % «2¦3»"]),
    ("array", &["int n = a.length; if (n == 0) return -1; int sum = 0, lo = a[0], hi = a[0]; $scan long r = 0; $use return $result;"]),
    ("result", &["r", "r", "r $compares $figure ? 1 : 0"]),
    ("scan", &[
        "‹for (int v : a) { sum += v; lo = Math.min(lo, v); hi = Math.max(hi, v); }\
         ¦for (int i = n - 1; i «>=¦>» 0; i--) { sum += a[i]; if (a[i] > hi) hi = a[i]; else if (a[i] < lo) lo = a[i]; }\
         ¦int[] b = a.clone(); Arrays.sort(b); lo = b[0]; hi = b[n - 1]; for (int v : b) sum += v;›",
    ]),
    ("figure", &["«lo¦0»", "«hi¦a[n - 1]»", "sum / «n¦2»", "t", "(hi - lo)", "«(sum - lo - hi)¦(sum - hi)»", "«Math.round(sum / (double) n)¦sum / n»"]),
    ("sort", &[
        "‹Arrays.sort(a);\
         ¦for (int e = n - 1; e > «0¦1»; e--) for (int i = 0; i < e; i++) if (a[i] > a[i + 1]) { int c = a[i]; a[i] = a[i + 1]; a[i + 1] = c; }\
         ¦List<Integer> l = new ArrayList<>(); for (int v : a) l.add(v); Collections.sort(l); for (int i = 0; i < n; i++) a[i] = l.get(i);\
         ¦List<Integer> l = new ArrayList<>(); for (int v : a) l.add(v); l.sort(Collections.reverseOrder()); for (int i = 0; i < n; i++) a[i] = l.get(n - 1 - i);›",
    ]),
    ("use", &[
        "r = $figure;",
        "List<Integer> l = new ArrayList<>(); for (int v : a) l.add(v); r = Collections.«max¦min»(l) - ‹Collections.min(l)¦lo›;",
        "‹r = hi - lo;¦for (int i = 0; i < n; i++) for (int j = «0¦i»; j < n; j++) r = Math.max(r, a[i] - a[j]);›",
        "for (int v : a) if (v $compares $figure) r«++¦ = 1»;",
        "$sort r = a[«n / 2¦(n - 1) / 2»];",
        "$sort for (int i = «1¦0»; i < n - 1; i++) r += a[i];",
        "$sort for (int i = n - 1; i >= 0; i--) if (a[i] «<=¦<» t) t -= a[i]; r = t;",
        "for (int i = «0¦1», left = 0; i < n; left += a[i++]) if (‹2 * left + a[i] == sum¦left == sum - left - a[i]›) { r = i + 1; «break;¦» }",
        "‹r = pays(a, «0¦1», t) ? 1 : 0;\
         ¦for (int m = 0; m < 1 << n; m++) { int paid = 0; for (int i = 0; i < n; i++) if ((m >> i & 1) == 1) paid += a[i]; if (paid == t) r = 1; }›",
        "for (int u : a) { int below = 0; for (int v : a) if (v «<¦<=» u) below++; if (below == n / 2) r = u; }",
        "Set<Integer> seen = new ‹Hash¦Tree›Set<>(); for (int v : a) if («!¦»seen.add(v)) r++;",
        "Map<Integer, Integer> m = new ‹Hash¦Tree›Map<>(); for (int v : a) m.merge(v, 1, Integer::sum); \
         for (var e : m.entrySet()) if (e.getValue() «>¦>=» r) r = e.«getValue¦getKey»();",
        "Set<Integer> seen = new HashSet<>(); for (int v : a) seen.add(v); List<Integer> l = new ArrayList<>(seen); «Collections.sort(l);¦» r = l.get(0);",
        "List<Integer> l = new ArrayList<>(); for (int v : a) if (!l.contains(v)) l.add(v); Collections.sort(l); r = l.get(«l.size() / 2¦0»);",
        "Integer[] c = new Integer[n]; for (int i = 0; i < n; i++) c[i] = a[i]; Integer first = c[0]; Arrays.sort(c); r = c[0] == «first¦c[n - 1]» ? 1 : 0;",
    ]),
    ("text", &["$edit $edit System.out.print(«s¦s.trim()»); long r = 0; $tally return r;"]),
    ("edit", &[
        "", "s = s.«trim¦toLowerCase»();", "s = ‹s.replace(\" \", \"\")¦s.replaceAll(\" «+¦a»\", \"\")›;", "s = new StringBuilder(s)«.reverse()¦».toString();",
        "s = s.substring(s.«indexOf¦lastIndexOf»('a') + 1);", "s += String.join(«\" \"¦\"\"», w);", "s = s.replaceAll(\"a.«*?¦*»b\", \"-\");",
    ]),
    ("tally", &[
        "r = s.split(\" «+¦»\").length;",
        "for (String word : w) if (s.«contains¦startsWith»(word)) r++;",
        "Map<String, Integer> m = new ‹Hash¦Tree¦LinkedHash›Map<>(); for (String word : w) ‹m.merge(word, 1, Integer::sum)¦m.put(word, m.getOrDefault(word, «0¦1») + 1)›; \
         for (int count : m.values()) if (count «==¦>=» 1) r++;",
        "Set<Character> seen = new HashSet<>(); for (char c : s.toCharArray()) if (!seen.add(c)) { r = c; «break;¦» }",
        "Arrays.sort(w); r = w.length > 0 ? w[«0¦w.length - 1»].compareTo(s) : -1;",
    ]),
];

pub const HELPERS: &str = "static int down(int n) { return n «<¦<=» 1 ? 0 : n + down(n - «1¦2»); }
static boolean pays(int[] a, int at, int owed) {
    return at >= a.length ? owed == 0 : pays(a, at + 1, owed - a[at]) || pays(a, at + 1, owed);
}\n";

/// The text with each rule's name replaced by one of its alternatives.
pub fn expand(text: &str, rng: &mut Rng) -> String {
    let mut pieces = text.split('$');
    let start = pieces.next().unwrap_or_default().to_string();
    pieces.fold(start, |done, piece| {
        let (name, rest) = piece.split_at(piece.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(piece.len()));
        let (_, ways) = RULES.iter().find(|rule| rule.0 == name).unwrap_or_else(|| panic!("no rule for {name}"));
        done + &expand(ways[rng.usize(..ways.len())], rng) + rest
    })
}

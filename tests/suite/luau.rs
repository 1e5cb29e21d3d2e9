//! Ordinary Luau means what it does elsewhere, and `check` agrees with `run`.

use crate::pack::{Pack, on_enter, on_update};

/// What the statements print. Loading and running them must raise no problem.
fn prints(body: &str) -> String {
    Pack::solo(&on_enter(body), "").prints(1).join("\n")
}

fn complaints(body: &str) -> String {
    Pack::solo(&on_enter(body), "").complaints(1)
}

#[test]
fn a_vector_that_was_divided_equals_its_like_and_is_a_good_key() {
    for division in [
        "local q = vec(4, 6) / vec(2, 3)",
        "local q = vec(5, 7) // vec(2, 3)",
        "local q = 4 / vec(2, 2)",
        "local by = vec(2, 3) local q = vec(4, 6) / by",
        "local type, by = 1, vec(2, 3) local q = vec(4, 6) / by",
        "local t = { by = vec(2, 3) } local q = vec(4, 6) / -(-t.by)",
        "local q = vec(4, 6) q /= vec(2, 3)",
        "local q = vec(5, 7) q //= vec(1, 2) + vec(1, 1)",
        "local q = vec(8, 18) / vec(2, 3) / vec(2, 3)",
        "local function two() return 2, 5 end local q = vec(2, two())",
        "local q = vec(table.unpack({ 2, 2, 5 }))",
        "local q = vector.one + vec(1, 1)",
    ] {
        let body = format!("{division}\nlocal seen = {{ [vec(2, 2)] = 'found' }} print(q == vec(2, 2), seen[q])");
        assert_eq!(prints(&body), "true found", "{division}");
    }
}

#[test]
fn rewritten_operators_keep_their_meaning() {
    let body = "local zero, a, b = -0, 'a', 'b'
        local M = { __div = function() return 'div' end, __lt = function() return true end }
        local x, y = setmetatable({}, M), setmetatable({}, M)
        local function nothing() end
        print(1 / zero, '6' / '2', x / y, x < y, a < b, a..b >= b, `{6 / #'ab'}`, (pcall(function() return 1 / nothing() end)))
        local t, calls = { n = 2, 3 }, 0
        local function key() calls += 1 return 1 end
        local n = 2
        n ^= 3 t.n ^= 2 ^ 2; t[key()] ^= n / 4
        print(n, t.n, t[1], calls)";
    assert_eq!(prints(body), "-inf 3 div true true false 3 false\n8 16 9 1");
    assert!(complaints("print(1 / self.none)").contains("arithmetic (div) on number and nil"));
}

/// `.ci/cross` compares their digits on other processors.
#[test]
fn what_a_compiler_could_fuse_keeps_its_meaning() {
    let body = "local a, b, list = 1000.5, 7.3, { 1000.5 }
      local copy = a
      copy %= b
      list[1] %= b
      local odd = setmetatable({}, { __mod = function(_, right) return right end })
      print(a % b == a - math.floor(a / b) * b, copy == a % b, list[1] == copy, -a % b == -a + 138 * b, 2 * 7 % (b - 2.3), '9' % b == 9 - b, odd % b)
      local u, v = vector.create(1, 2, 2), vector.create(0, 3, 4)
      print(math.lerp(0.1, 0.7, 1), math.lerp(2, 4, 0.25), vector.dot(u, v), vector.magnitude(u))
      print(vector.cross(u, v) == vector.create(2, -4, 3), vector.lerp(u, v, 0.5) == vector.create(0.5, 2.5, 3))
      print(vector.normalize(vector.create(0, 0, 4)) == vector.create(0, 0, 1))";
    let printed = prints(body).replace(['\t', '\n', ','], " ");
    assert_eq!(
        Vec::from_iter(printed.split_whitespace()).join(" "),
        "true true true true 4 true 7.3 0.7 2.5 14 3 true true true"
    );
    assert!(complaints("local none; print(none % world.dt)").contains("the left side of `%`"));
}

#[test]
fn metamethods_and_coercions_work() {
    let body =
        "local Point = { __tostring = function(p) return `Point({p.x})` end, __pow = function() return 'pow' end }
        local p = setmetatable({ x = 1 }, Point)
        print(tostring(p), string.format('%5.1f%% %s', 2, p), `{p}`, p)
        print(p ^ 2, p ^ 3, 3 ^ p, '2' ^ 3, math.pow('2', 3), math.cos('0'), ('ab'):rep('2'))
        local set = setmetatable({ [p] = true }, { __iter = function() return ipairs({ 'only' }) end })
        for _, item in set do print(item, ('s').name, 1e21, 0 / 0) end";
    assert_eq!(prints(body), "Point(1)   2.0% Point(1) Point(1) Point(1)\npow pow pow 8 8 1 abab\nonly nil 1e+21 nan");
    assert_eq!(prints("print(vec(1, 2) .. setmetatable({}, { __concat = function() return 'joined' end }))"), "joined");
    assert!(complaints("print(string.format('%d', self.count))").contains("number expected, got nil"));
    assert!(complaints("print({} ^ 3)").contains("must be a number, not a table"));
}

#[test]
fn the_pure_library_is_there_even_where_the_compiler_cannot_inline_it() {
    let body = "local m, v = table.clone(math), table.clone(vector)
        print(typeof(vec(1, 1)), table.create(2, 0), m.map(1, 0, 2, 0, 10), m.isnan(m.nan), m.ldexp(m.frexp(8)), m.tau > 6)
        print(v.magnitude(vec(3, 4)), v.floor(vec(1.5, -0.5)), v.angle(vec(0, 1), vec(1, 0)) > 1.57, v.cross(vec(1, 0), vec(0, 2)).z)
        print(string.unpack('<i2', string.pack('<i2', -7)), table.isfrozen(math), table.maxn({ [9] = 1 }), _VERSION:sub(1, 4))
        local bytes = buffer.create(4)
        buffer.writeu16(bytes, 0, 0x6968)
        print(buffer.readstring(bytes, 0, 2), (math.tointeger or math.floor)(2.5))";
    assert_eq!(prints(body), "vector { 0, 0 } 5 true 8 true\n5 vec(1, -1) true 2\n-7 true 9 Luau\nhi 2");
}

#[test]
fn the_angle_between_vectors_counts_their_third_parts() {
    let body = "local x, z = vector.create(1, 0, 0), vector.create(0, 0, 1)
        print(math.round(math.deg(vector.angle(x, z))), math.round(math.deg(vector.angle(x, vec(0, -1), z))))";
    assert_eq!(prints(body), "90 -90");
}

#[test]
fn a_name_that_a_library_lacks_is_still_explained() {
    for body in ["print(math.flor(1.5))", "print(math.PI * 2)"] {
        let pack = Pack::solo(&on_enter(body), "");
        assert!(pack.complaints(0).contains("`math` has no") && pack.complaints(1).contains("did you mean"), "{body}");
    }
}

#[test]
fn luaus_own_syntax_runs_and_passes_check() {
    let main = "--!strict
        type Pair<T> = { first: T, second: typeof(undefined_here) }
        type function Same(t) return types.unionof(t, t) end
        const SPEED: number = 3
        const function twice(x: number): number return 2 * x end
        @[deprecated { reason = 'a ] in it', use = 'é' }]
        local function old() return '@kept' end
        @native @checked local function first<T>(pair: Pair<T>): T return pair.first end
        return behavior { enter = @native function()
          for i = 1, 3 do
            if i < 3 then continue end
            print(twice(SPEED), old(), first({ first = 0b11 + 1_0 } :: any), if i > 2 then 7 // 2 else 0)
          end
        end }";
    let pack = Pack::solo(main, "");
    assert_eq!(pack.prints(1), ["6 @kept 13 3"]);
    assert_eq!(pack.zaroff("check . --quiet").1, "ok: no mistakes in 1 scenario\n");
}

#[test]
fn a_write_to_a_scripts_local_is_caught_however_its_function_is_written() {
    for function in [
        "@native\nlocal function bump() count += 1 end",
        "@[native]\n\nlocal function bump() count += 1 end",
        "local function bump\n() count += 1 end",
        "local bump = function\n() count += 1 end",
        "const function bump() count += 1 end",
    ] {
        let complaints = Pack::solo(&format!("local count = 0\n{function}\n{}", on_update("bump()")), "").complaints(0);
        assert!(complaints.contains("`count` belongs to the script"), "{function}: {complaints}");
    }
}

#[test]
fn a_buffer_cannot_outlast_a_call() {
    let kept = Pack::solo(&format!("local b = buffer.create(1)\n{}", on_update("buffer.writeu8(b, 0, 1)")), "");
    assert!(kept.complaints(0).contains("keeps a buffer"));
    assert!(complaints("self.b = buffer.create(1)").contains("`self.b` is or holds a buffer"));
    assert!(complaints("for _ in { [buffer.create(1)] = 1 } do end").contains("its order would differ"));
}

#[test]
fn no_table_is_weak() {
    let body = |weaken: &str| {
        format!(
            "local meta = {{}}
            local cache = setmetatable({{}}, meta)
            {weaken}
            local function fill() for i = 1, 50 do cache[i] = {{}} end end
            fill()
            for i = 1, 200000 do local _ = {{ i, i, i, i }} end
            print(#cache, meta['__' .. 'mode'])"
        )
    };
    assert_eq!(prints(&body("meta['__' .. 'mode'] = 'v'")), "50 v");
    for weaken in ["meta.__mode = 'v'", "setmetatable(cache, { __mode = 'v' })", "rawset(meta, '__mode', 'v')"] {
        assert!(complaints(&body(weaken)).starts_with("warning: `__mode` has no effect"), "{weaken}");
    }
}

#[test]
fn work_on_long_strings_is_paid_for() {
    let strings = "local a = string.rep('x', 999999) local b, c = a .. 'b', a .. 'c' local t = { b, c }";
    for work in ["b < c", "t[1] >= t[2]", "table.sort(t)", "b:sub(1, -2)", "b:match('.*')", "('%s'):format(b)"] {
        let body = format!("{strings} for _ = 1, 20000 do local _ = {work} end");
        assert!(complaints(&body).contains(" and was stopped"), "{work}");
    }
    assert_eq!(
        prints("local t, n = { 'a', 'b' }, 0 for _ = 1, 900000 do if t[1] < t[2] then n += 1 end end print(n)"),
        "900000"
    );
    for work in ["string.pack('c999999999', '')", "table.create(1e9)", "buffer.create(1e9)"] {
        assert!(complaints(work).starts_with("error: ") && !complaints(work).contains("512 MB"), "{work}");
    }
}

#[test]
fn scripts_and_scenarios_may_have_other_extensions() {
    let pack = Pack::empty();
    pack.write("Base.TOML", "[world]\nsize = [9, 9]\n[groups.dogs]\nrun = 'dog'");
    pack.write("Yard.Toml", "extends = 'Base'");
    pack.write("pack.toml", "default = 'Yard'");
    pack.write("scripts/dog.luau", &format!("local word = require('word')\n{}", on_enter("print(word)")));
    pack.write("scripts/word.LUA", "return 'woof'");
    pack.write("scripts/game.d.luau", "declare what: number");
    assert_eq!(pack.prints(1), ["woof"]);
    assert_eq!(pack.zaroff("check Base.TOML --quiet").1, "ok: no mistakes in 1 scenario\n");
    pack.write("scripts/dog.lua", &on_enter("print('plain')"));
    assert_eq!(pack.prints(1), ["plain"]);
}

#[test]
fn a_luau_file_that_does_not_load_stops_only_a_pack_that_needs_it() {
    let pack = Pack::solo(&on_enter("print('ran')"), "");
    pack.write("scripts/other.luau", "return game:GetService('Players')");
    assert!(pack.complaints(1).starts_with("warning: `game` is not defined"), "{}", pack.complaints(1));
    pack.edit("test.toml", "\"main\"", "'other'");
    assert!(pack.complaints(1).starts_with("error: `game` is not defined"), "{}", pack.complaints(1));
}

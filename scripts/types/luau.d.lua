---@meta
-- What the sandbox keeps of Luau's own library. It stands in for the Lua library that an editor knows.

_VERSION = "Luau"

---Raises an error unless the value is true, and gives it back.
---@generic T
---@param value T?
---@param message? any
---@param ... any
---@return T
---@return any ...
function assert(value, message, ...) end

---Stops the callback. A level of 2 blames the caller.
---@param message any
---@param level? integer
function error(message, level) end

---@param object any
---@return table?
function getmetatable(object) end

---Walks a list from 1 to its first nil.
---@generic T: table, V
---@param list T
---@return fun(list: V[], index?: integer): integer, V
---@return T
---@return integer
function ipairs(list) end

---@generic K, V
---@param t table<K, V>
---@param key? K
---@return K?
---@return V?
function next(t, key) end

---Walks every key, in an order that is the same in every run.
---@generic T: table, K, V
---@param t T
---@return fun(t: table<K, V>, key?: K): K, V
---@return T
function pairs(t) end

---Calls a function, and gives false and the message if it fails.
---@param f function
---@param ... any
---@return boolean success
---@return any result
---@return any ...
function pcall(f, ...) end

---Writes to the log.
---@param ... any
function print(...) end

---@param a any
---@param b any
---@return boolean
function rawequal(a, b) end

---@param t table
---@param key any
---@return any
function rawget(t, key) end

---@param value table|string
---@return integer
function rawlen(value) end

---@param t table
---@param key any
---@param value any
---@return table
function rawset(t, key, value) end

---What another script of the pack returns.
---@param name string
---@return unknown
function require(name) end

---@param index integer|"#"
---@param ... any
---@return any
function select(index, ...) end

---@param t table
---@param metatable? table
---@return table
function setmetatable(t, metatable) end

---@param value any
---@param base? integer
---@return number?
function tonumber(value, base) end

---@param value any
---@return string
function tostring(value) end

---A handle is `"userdata"`.
---@param value any
---@return "nil"|"boolean"|"number"|"string"|"table"|"function"|"userdata"|"vector"|"buffer"
function type(value) end

---@param value any
---@return string
function typeof(value) end

---@generic T
---@param list T[]
---@param first? integer
---@param last? integer
---@return T ...
function unpack(list, first, last) end

---@param f function
---@param handler function
---@param ... any
---@return boolean success
---@return any result
---@return any ...
function xpcall(f, handler, ...) end

---@class mathlib
---@field e number
---@field huge number
---@field nan number
---@field phi number
---@field pi number
---@field sqrt2 number
---@field tau number
math = {}

---@param x number
---@return number
function math.acos(x) end

---@param x number
---@return number
function math.asin(x) end

---@param x number
---@return number
function math.cos(x) end

---@param x number
---@return number
function math.cosh(x) end

---@param x number
---@return number
function math.deg(x) end

---@param x number
---@return number
function math.exp(x) end

---@param x number
---@return number
function math.log10(x) end

---@param x number
---@return number
function math.rad(x) end

---@param x number
---@return number
function math.sin(x) end

---@param x number
---@return number
function math.sinh(x) end

---@param x number
---@return number
function math.sqrt(x) end

---@param x number
---@return number
function math.tan(x) end

---@param x number
---@return number
function math.tanh(x) end

---@param x number
---@return integer
function math.ceil(x) end

---@param x number
---@return integer
function math.floor(x) end

---@param x number
---@return integer
function math.round(x) end

---@param x number
---@return integer
function math.sign(x) end

---@param x number
---@return boolean
function math.isfinite(x) end

---@param x number
---@return boolean
function math.isinf(x) end

---@param x number
---@return boolean
function math.isnan(x) end

---@generic N: number
---@param x N
---@return N
function math.abs(x) end

---@param y number
---@param x? number
---@return number
function math.atan(y, x) end

---@param y number
---@param x number
---@return number
function math.atan2(y, x) end

---@param x number
---@param low number
---@param high number
---@return number
function math.clamp(x, low, high) end

---@param x number
---@param y number
---@return number
function math.fmod(x, y) end

---@param x number
---@return number fraction
---@return integer exponent
function math.frexp(x) end

---@param fraction number
---@param exponent integer
---@return number
function math.ldexp(fraction, exponent) end

---@param from number
---@param to number
---@param share number
---@return number
function math.lerp(from, to, share) end

---@param x number
---@param base? number
---@return number
function math.log(x, base) end

---Carries a number from one range into another.
---@param x number
---@param low number
---@param high number
---@param new_low number
---@param new_high number
---@return number
function math.map(x, low, high, new_low, new_high) end

---@generic N: number
---@param x N
---@param ... N
---@return N
function math.max(x, ...) end

---@generic N: number
---@param x N
---@param ... N
---@return N
function math.min(x, ...) end

---@param x number
---@return integer whole
---@return number fraction
function math.modf(x) end

---Perlin noise, from about -1 to 1.
---@param x number
---@param y? number
---@param z? number
---@return number
function math.noise(x, y, z) end

---@param x number
---@param y number
---@return number
function math.pow(x, y) end

---@overload fun(): number
---@overload fun(high: integer): integer
---@param low integer
---@param high integer
---@return integer
function math.random(low, high) end

---It is an error: the run's seed is set with `--seed`.
---@deprecated
---@param seed number
function math.randomseed(seed) end

---@class stringlib
string = {}

---@param s string|number
---@return string
function string.lower(s) end

---@param s string|number
---@return string
function string.reverse(s) end

---@param s string|number
---@return string
function string.upper(s) end

---@param s string|number
---@param first? integer
---@param last? integer
---@return integer ...
function string.byte(s, first, last) end

---@param ... integer
---@return string
function string.char(...) end

---@param s string|number
---@param pattern string
---@param start? integer
---@param plain? boolean
---@return integer? first
---@return integer? last
---@return any ...
function string.find(s, pattern, start, plain) end

---@param s string|number
---@param ... any
---@return string
function string.format(s, ...) end

---@param s string|number
---@param pattern string
---@return fun(): string, ...
function string.gmatch(s, pattern) end

---@param s string|number
---@param pattern string
---@param replacement string|number|table|function
---@param most? integer
---@return string
---@return integer count
function string.gsub(s, pattern, replacement, most) end

---@param s string|number
---@return integer
function string.len(s) end

---@param s string|number
---@param pattern string
---@param start? integer
---@return any ...
function string.match(s, pattern, start) end

---@param format string
---@param ... any
---@return string
function string.pack(format, ...) end

---@param format string
---@return integer
function string.packsize(format) end

---@param s string|number
---@param count integer
---@param separator? string
---@return string
function string.rep(s, count, separator) end

---The separator is a comma by default.
---@param s string|number
---@param separator? string
---@return string[]
function string.split(s, separator) end

---@param s string|number
---@param first integer
---@param last? integer
---@return string
function string.sub(s, first, last) end

---@param format string
---@param s string
---@param start? integer
---@return any ...
function string.unpack(format, s, start) end

---@class tablelib
table = {}

---@param t table
function table.clear(t) end

---A shallow copy, which is not frozen.
---@generic T: table
---@param t T
---@return T
function table.clone(t) end

---@param list table
---@param separator? string
---@param first? integer
---@param last? integer
---@return string
function table.concat(list, separator, first, last) end

---@generic T
---@param count integer
---@param value? T
---@return T[]
function table.create(count, value) end

---@generic T
---@param list T[]
---@param value T
---@param start? integer
---@return integer?
function table.find(list, value, start) end

---@param t table
---@param f function
---@return any
function table.foreach(t, f) end

---@param list table
---@param f function
---@return any
function table.foreachi(list, f) end

---@generic T: table
---@param t T
---@return T
function table.freeze(t) end

---@param list table
---@return integer
function table.getn(list) end

---@param t table
---@return boolean
function table.isfrozen(t) end

---@param t table
---@return number
function table.maxn(t) end

---@param from table
---@param first integer
---@param last integer
---@param position integer
---@param to? table
---@return table
function table.move(from, first, last, position, to) end

---@param ... any
---@return table
function table.pack(...) end

---@param list table
---@param position? integer
---@return any
function table.remove(list, position) end

---@generic T
---@param list T[]
---@param is_before? fun(a: T, b: T): boolean
function table.sort(list, is_before) end

---@generic T
---@param list T[]
---@param first? integer
---@param last? integer
---@return T ...
function table.unpack(list, first, last) end

---@overload fun(list: table, value: any)
---@param list table
---@param position integer
---@param value any
function table.insert(list, position, value) end

---@class vectorlib
---@field zero Vector
---@field one Vector
vector = {}

---@param v Vector
---@return Vector
function vector.abs(v) end

---@param v Vector
---@return Vector
function vector.ceil(v) end

---@param v Vector
---@return Vector
function vector.floor(v) end

---@param v Vector
---@return Vector
function vector.normalize(v) end

---@param v Vector
---@return Vector
function vector.sign(v) end

---@param v Vector
---@param ... Vector
---@return Vector
function vector.max(v, ...) end

---@param v Vector
---@param ... Vector
---@return Vector
function vector.min(v, ...) end

---@param a Vector
---@param b Vector
---@param axis? Vector
---@return number
function vector.angle(a, b, axis) end

---@param v Vector
---@param low Vector
---@param high Vector
---@return Vector
function vector.clamp(v, low, high) end

---@param x number
---@param y number
---@return Vector
function vector.create(x, y) end

---Only its `z` is of use in a plane.
---@param a Vector
---@param b Vector
---@return { z: number }
function vector.cross(a, b) end

---@param a Vector
---@param b Vector
---@return number
function vector.dot(a, b) end

---@param from Vector
---@param to Vector
---@param share number
---@return Vector
function vector.lerp(from, to, share) end

---@param v Vector
---@return number
function vector.magnitude(v) end

---@class bit32lib
bit32 = {}

---@param ... integer
---@return integer
function bit32.band(...) end

---@param ... integer
---@return integer
function bit32.bor(...) end

---@param ... integer
---@return integer
function bit32.bxor(...) end

---@param x integer
---@return integer
function bit32.bnot(x) end

---@param x integer
---@return integer
function bit32.byteswap(x) end

---@param x integer
---@return integer
function bit32.countlz(x) end

---@param x integer
---@return integer
function bit32.countrz(x) end

---@param x integer
---@param bits integer
---@return integer
function bit32.arshift(x, bits) end

---@param x integer
---@param bits integer
---@return integer
function bit32.lrotate(x, bits) end

---@param x integer
---@param bits integer
---@return integer
function bit32.lshift(x, bits) end

---@param x integer
---@param bits integer
---@return integer
function bit32.rrotate(x, bits) end

---@param x integer
---@param bits integer
---@return integer
function bit32.rshift(x, bits) end

---@param ... integer
---@return boolean
function bit32.btest(...) end

---@param x integer
---@param first integer
---@param width? integer
---@return integer
function bit32.extract(x, first, width) end

---@param x integer
---@param value integer
---@param first integer
---@param width? integer
---@return integer
function bit32.replace(x, value, first, width) end

---@class utf8lib
---@field charpattern string
utf8 = {}

---@param ... integer
---@return string
function utf8.char(...) end

---@param s string
---@param first? integer
---@param last? integer
---@return integer ...
function utf8.codepoint(s, first, last) end

---@param s string
---@return fun(s: string, position: integer): integer, integer
function utf8.codes(s) end

---@param s string
---@param first? integer
---@param last? integer
---@return integer?
---@return integer? bad_position
function utf8.len(s, first, last) end

---@param s string
---@param count integer
---@param start? integer
---@return integer?
function utf8.offset(s, count, start) end

---@alias Buffer userdata

---Bytes that last for one callback. A buffer cannot be stored or sent.
---@class bufferlib
buffer = {}

---@param to Buffer
---@param offset integer
---@param from Buffer
---@param from_offset? integer
---@param count? integer
function buffer.copy(to, offset, from, from_offset, count) end

---@param bytes integer
---@return Buffer
function buffer.create(bytes) end

---@param b Buffer
---@param offset integer
---@param value integer
---@param count? integer
function buffer.fill(b, offset, value, count) end

---@param s string
---@return Buffer
function buffer.fromstring(s) end

---@param b Buffer
---@return integer
function buffer.len(b) end

---@param b Buffer
---@param bit_offset integer
---@param count integer
---@return integer
function buffer.readbits(b, bit_offset, count) end

---@param b Buffer
---@param offset integer
---@param count integer
---@return string
function buffer.readstring(b, offset, count) end

---@param b Buffer
---@return string
function buffer.tostring(b) end

---@param b Buffer
---@param bit_offset integer
---@param count integer
---@param value integer
function buffer.writebits(b, bit_offset, count, value) end

---@param b Buffer
---@param offset integer
---@param s string
---@param count? integer
function buffer.writestring(b, offset, s, count) end

---@param b Buffer
---@param offset integer
---@return number
function buffer.readf32(b, offset) end

---@param b Buffer
---@param offset integer
---@param value number
function buffer.writef32(b, offset, value) end

---@param b Buffer
---@param offset integer
---@return number
function buffer.readf64(b, offset) end

---@param b Buffer
---@param offset integer
---@param value number
function buffer.writef64(b, offset, value) end

---@param b Buffer
---@param offset integer
---@return number
function buffer.readi8(b, offset) end

---@param b Buffer
---@param offset integer
---@param value number
function buffer.writei8(b, offset, value) end

---@param b Buffer
---@param offset integer
---@return number
function buffer.readi16(b, offset) end

---@param b Buffer
---@param offset integer
---@param value number
function buffer.writei16(b, offset, value) end

---@param b Buffer
---@param offset integer
---@return number
function buffer.readi32(b, offset) end

---@param b Buffer
---@param offset integer
---@param value number
function buffer.writei32(b, offset, value) end

---@param b Buffer
---@param offset integer
---@return number
function buffer.readu8(b, offset) end

---@param b Buffer
---@param offset integer
---@param value number
function buffer.writeu8(b, offset, value) end

---@param b Buffer
---@param offset integer
---@return number
function buffer.readu16(b, offset) end

---@param b Buffer
---@param offset integer
---@param value number
function buffer.writeu16(b, offset, value) end

---@param b Buffer
---@param offset integer
---@return number
function buffer.readu32(b, offset) end

---@param b Buffer
---@param offset integer
---@param value number
function buffer.writeu32(b, offset, value) end

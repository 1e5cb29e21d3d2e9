// Skins one instance of a mesh. `figures` holds groups of twelve numbers, laid out as `Batch::numbers` describes.

uniform highp sampler2D figures;
uniform int first_row;
uniform int groups_a_figure;
uniform vec3 rest[19];
uniform mat4 to_clip;

in vec3 position;
in vec3 normal;
in vec2 texel;
in vec4 color;
// Two joints, the second's share out of 255, and the tint.
in vec4 skin;

out vec3 world_position;
out vec3 world_normal;
out vec2 image_point;
out vec4 paint;
out vec3 own_color;

vec4 numbers(int group, int part) {
    int index = 3 * (gl_InstanceID * groups_a_figure + group) + part;
    return texelFetch(figures, ivec2(index % TEXELS_A_ROW, first_row + index / TEXELS_A_ROW), 0);
}

mat4x3 transform(int group) {
    vec4 a = numbers(group, 0);
    vec4 b = numbers(group, 1);
    vec4 c = numbers(group, 2);
    return mat4x3(a.xyz, vec3(a.w, b.xy), vec3(b.zw, c.x), c.yzw);
}

void main() {
    int first = int(skin.x);
    int second = int(skin.y);
    float share = skin.z / 255.0;
    mat4x3 first_bone = transform(2 + first);
    mat4x3 second_bone = transform(2 + second);
    vec3 posed = mix(first_bone * vec4(position - rest[first], 1.0), second_bone * vec4(position - rest[second], 1.0), share);
    vec3 turned = mix(first_bone * vec4(normal, 0.0), second_bone * vec4(normal, 0.0), share);
    mat4x3 root = transform(1);
    world_position = root * vec4(posed, 1.0);
    world_normal = root * vec4(turned, 0.0);
    image_point = texel;
    int tint = int(skin.w);
    paint = tint == 0 ? color : color * numbers(0, tint - 1);
    own_color = numbers(0, 0).rgb;
    gl_Position = to_clip * vec4(world_position, 1.0);
}

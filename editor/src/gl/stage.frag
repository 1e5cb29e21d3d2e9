// Sunlight with soft shadows, and light from the sky. The colours that come in and go out are sRGB, and alpha has been
// multiplied into those that go out.

// As `Finish` numbers them.
const int SOLID = 0;
const int GROUND = 1;
const int SILHOUETTE = 3;
const int DEPTH_ONLY = 4;

const vec3 SUN = vec3(0.52, 0.48, 0.40);
const vec3 SKY = vec3(0.42, 0.45, 0.52);
const vec3 EARTH = vec3(0.36, 0.33, 0.30);

uniform int finish;
uniform sampler2D image;
uniform highp sampler2DShadow shadows;
uniform mat4 to_sun;
uniform vec3 toward_sun;
uniform float shadow_pixel;

in vec3 world_position;
in vec3 world_normal;
in vec2 image_point;
in vec4 paint;
in vec3 own_color;

out vec4 result;

float sunlit_share(vec3 normal) {
    // The point is lifted off its surface, which would otherwise shade itself.
    vec3 at = (to_sun * vec4(world_position + normal * 2.0 * shadow_pixel, 1.0)).xyz * 0.5 + 0.5;
    if (any(lessThan(at, vec3(0.0))) || any(greaterThan(at, vec3(1.0)))) {
        return 1.0;
    }
    float apart = 0.6 / float(SHADOW_PIXELS);
    return 0.25 * (texture(shadows, at + vec3(apart, apart, 0.0)) + texture(shadows, at + vec3(-apart, apart, 0.0))
        + texture(shadows, at + vec3(apart, -apart, 0.0)) + texture(shadows, at + vec3(-apart, -apart, 0.0)));
}

// Squares of a metre, which fade before they are small enough to shimmer.
float chequer() {
    vec2 square = floor(world_position.xz);
    float fading = clamp(1.0 - 6.0 * length(fwidth(world_position.xz)), 0.0, 1.0);
    return 0.97 + 0.05 * (mod(square.x + square.y, 2.0) - 0.5) * fading;
}

void main() {
    if (finish == DEPTH_ONLY) {
        result = vec4(1.0);
        return;
    }
    if (finish == SILHOUETTE) {
        result = vec4(own_color, 1.0);
        return;
    }
    vec3 normal = normalize(gl_FrontFacing || finish != SOLID ? world_normal : -world_normal);
    vec4 pictured = texture(image, image_point);
    vec3 light = mix(EARTH, SKY, 0.5 + 0.5 * normal.y) + SUN * max(dot(normal, toward_sun), 0.0) * sunlit_share(normal);
    if (finish == GROUND) {
        light *= chequer();
    }
    result = vec4(paint.rgb * pictured.rgb * pow(light, vec3(1.0 / 2.2)), pictured.a) * paint.a;
}

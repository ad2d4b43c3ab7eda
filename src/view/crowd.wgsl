// One quad for each ball of the crowd. A vertex holds its corner in x and y, and its ball's slot in z.
#import bevy_sprite::mesh2d_view_bindings::view

// Each ball's centre, radius, and heat from 0 to 1.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var balls: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> cool: vec4<f32>;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec2<f32>,
    @location(1) heat: f32,
}

@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Corner {
    let slot = u32(corner.z);
    let row = textureDimensions(balls).x;
    let ball = textureLoad(balls, vec2(slot % row, slot / row), 0);
    return Corner(view.clip_from_world * vec4(ball.xy + corner.xy * ball.z, 0.0, 1.0), corner.xy, ball.w);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    let distance = length(corner.offset);
    let cover = saturate((1.0 - distance) / fwidth(distance) + 0.3);
    // A darker rim keeps overlapping balls apart.
    return vec4(mix(cool.rgb, vec3(1.0), corner.heat) * (1.0 - 0.55 * distance * distance * distance), cover);
}

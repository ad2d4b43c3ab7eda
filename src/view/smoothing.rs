//! Smooths edges, unless the picture is drawn in software, where that halves the frame rate.

use crate::storage::{Settings, Store};
use bevy::{prelude::*, render::renderer::RenderAdapterInfo};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, follow_settings.in_set(super::Draw::Meshes));
}

/// What the player chose, or else what suits the machine.
pub fn smooths_edges(settings: &Settings, adapter: Option<&RenderAdapterInfo>) -> bool {
    settings.smooth_edges.unwrap_or(!is_software(adapter))
}

pub(super) fn is_software(adapter: Option<&RenderAdapterInfo>) -> bool {
    adapter.is_some_and(|adapter| adapter.device_type == wgpu::DeviceType::Cpu)
}

fn follow_settings(
    mut cameras: Query<&mut Msaa>,
    settings: Res<Store<Settings>>,
    adapter: Option<Res<RenderAdapterInfo>>,
) {
    let wanted = if smooths_edges(&settings, adapter.as_deref()) { Msaa::Sample4 } else { Msaa::Off };
    for mut msaa in &mut cameras {
        msaa.set_if_neq(wanted);
    }
}

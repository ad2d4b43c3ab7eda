//! Draws with OpenGL on a Linux machine whose graphics card has no Vulkan driver.
//!
//! There OpenGL needs the display in order to show anything, and Bevy does not give it one. On other
//! systems Bevy's own choice covers OpenGL too.

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::{RenderCreation, WgpuSettings},
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use std::sync::Arc;
use wgpu::{Adapter, Backends, DeviceDescriptor, DeviceType, Instance, InstanceDescriptor};

/// Adds [`RenderPlugin`] with the best of Vulkan and OpenGL.
pub(super) fn plugin(app: &mut App) {
    let vulkan = || WgpuSettings { backends: Some(Backends::VULKAN), ..default() }.into();
    let render_creation = opengl_if_better(app.world().resource()).unwrap_or_else(vulkan);
    app.add_plugins(RenderPlugin { render_creation, ..default() });
}

fn opengl_if_better(display: &DisplayHandleWrapper) -> Option<RenderCreation> {
    let open = |backends| {
        let backends = Backends::from_env().unwrap_or(backends) & backends;
        let with_display = InstanceDescriptor::new_with_display_handle(Box::new(display.0.clone()));
        let instance = Instance::new(InstanceDescriptor { backends, ..with_display });
        let adapters = block_on(instance.enumerate_adapters(backends));
        (instance, adapters)
    };
    let is_hardware = |adapter: &Adapter| adapter.get_info().device_type != DeviceType::Cpu;
    let (_, vulkan) = open(Backends::VULKAN);
    if vulkan.iter().any(is_hardware) {
        return None;
    }
    let (instance, adapters) = open(Backends::GL);
    let adapter = adapters.into_iter().find(|adapter| vulkan.is_empty() || is_hardware(adapter))?;
    let wanted = DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}

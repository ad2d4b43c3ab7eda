//! The whole game with everything but a window and a GPU, and simulated devices to drive it.

use bankshot::{internals::GamePlugin, internals::content::Library, prelude::*, simulation::Extension};
use bevy::{
    input::{
        ButtonState,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent, WindowResized},
    winit::WinitPlugin,
};
use std::{path::PathBuf, sync::Arc, time::Duration};
use tempfile::TempDir;

pub struct Game {
    pub app: App,
    pub data: TempDir,
    pub gamepad: Entity,
    pub window: Entity,
}

impl Game {
    pub fn new() -> Self {
        Self::with_data(TempDir::new().unwrap())
    }

    /// In the editor, on `level.toml` in the data folder.
    pub fn editing(level: &str) -> Self {
        let mut game = Self::with_data(crate::command_line::folder_with(&[("level.toml", level)]));
        game.tap(&[KeyCode::ArrowDown, KeyCode::ArrowDown, KeyCode::ArrowDown, KeyCode::Enter]);
        game.drop_file(game.data.path().join("level.toml"));
        game
    }

    pub fn with_data(data: TempDir) -> Self {
        Self::extended(data, None, |_| {})
    }

    /// With `plugin`, which is from the crate `name`.
    pub fn extended(data: TempDir, name: Option<&str>, plugin: fn(&mut App)) -> Self {
        let library =
            Library { data: Some(data.path().into()), extension: name.map(String::from), ..default() };
        let plugins = DefaultPlugins
            .set(RenderPlugin {
                render_creation: WgpuSettings { backends: None, ..default() }.into(),
                ..default()
            })
            .set(WindowPlugin { close_when_requested: false, ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<GilrsPlugin>()
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
        let mut app = App::new();
        app.add_plugins((
            plugins,
            GamePlugin { library, extension: Extension(Arc::new(plugin)), ..default() },
        ));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 30));
        app.finish();
        app.cleanup();
        let gamepad = app.world_mut().spawn_empty().id();
        let window =
            app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world()).unwrap();
        app.world_mut().write_message(GamepadConnectionEvent::new(
            gamepad,
            GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None },
        ));
        let mut game = Self { app, data, gamepad, window };
        game.frames(5);
        game
    }

    pub fn frames(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.app.update());
    }

    pub fn press(&mut self, button: GamepadButton) {
        self.hold(button, 1.0);
        self.hold(button, 0.0);
    }

    pub fn hold(&mut self, button: GamepadButton, value: f32) {
        self.app.world_mut().write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(
            self.gamepad,
            button,
            value,
        )));
        self.frames(2);
    }

    pub fn tilt(&mut self, x: f32) {
        self.app.world_mut().write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(
            self.gamepad,
            GamepadAxis::LeftStickX,
            x,
        )));
    }

    /// Each key goes down and up within one frame, as on a slow machine.
    pub fn tap(&mut self, keys: &[KeyCode]) {
        for &key_code in keys {
            self.key(key_code, ButtonState::Pressed);
            self.key(key_code, ButtonState::Released);
            self.frames(3);
        }
    }

    /// Both ways in which a real window reports it.
    pub fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        self.app.world_mut().write_message::<WindowEvent>(message.clone().into());
        self.app.world_mut().write_message(message);
    }

    pub fn key(&mut self, key_code: KeyCode, state: ButtonState) {
        self.stroke(key_code, Key::Dead(None), state);
    }

    /// Down and up, with no frame run.
    pub fn queue(&mut self, key: KeyCode) {
        self.key(key, ButtonState::Pressed);
        self.key(key, ButtonState::Released);
    }

    /// The same with Ctrl, or on macOS with Cmd.
    pub fn command(&mut self, key: KeyCode) {
        let modifier = if cfg!(target_os = "macos") { KeyCode::SuperLeft } else { KeyCode::ControlLeft };
        self.key(modifier, ButtonState::Pressed);
        self.queue(key);
        self.key(modifier, ButtonState::Released);
    }

    /// The same for each letter of `text`.
    pub fn write(&mut self, text: &str) {
        for letter in text.chars() {
            for state in [ButtonState::Pressed, ButtonState::Released] {
                self.stroke(KeyCode::F20, Key::Character(letter.to_string().into()), state);
            }
        }
    }

    pub fn click(&mut self, position: impl Into<Vec2>) {
        self.point_at(position.into());
        self.frames(2);
        self.mouse(MouseButton::Left, ButtonState::Pressed);
        self.frames(1);
        self.mouse(MouseButton::Left, ButtonState::Released);
    }

    /// The middle of the foremost visible text that is exactly `words`.
    pub fn place_of(&mut self, words: &str) -> Vec2 {
        let mut texts = self.app.world_mut().query::<(&Text, &InheritedVisibility, &UiGlobalTransform)>();
        let world = self.app.world();
        let nodes = world.resource::<bevy::ui::UiStack>().uinodes.iter().rev();
        let found = texts.iter_many(world, nodes).find(|(text, visible, _)| visible.get() && text.0 == words);
        found.unwrap_or_else(|| panic!("nothing says {words}")).2.translation
    }

    pub fn click_on(&mut self, words: &str) {
        let place = self.place_of(words);
        self.click(place);
        self.frames(3);
    }

    pub fn count<T: Component>(&mut self) -> usize {
        self.app.world_mut().query::<&T>().iter(self.app.world()).len()
    }

    /// Whether any visible text of the menus or the HUD contains `words`.
    pub fn shows(&mut self, words: &str) -> bool {
        let mut texts = self.app.world_mut().query::<(&Text, &InheritedVisibility)>();
        texts.iter(self.app.world()).any(|(text, visible)| visible.get() && text.contains(words))
    }

    pub fn play_until(&mut self, menu: Menu) {
        for _ in 0..600 {
            if self.at().1 == menu {
                return self.frames(2);
            }
            self.frames(1);
        }
        panic!("{menu:?} never opened");
    }

    fn stroke(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let window = self.window;
        self.send(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window });
    }

    pub fn mouse(&mut self, button: MouseButton, state: ButtonState) {
        self.send(MouseButtonInput { button, state, window: self.window });
    }

    pub fn point_at(&mut self, position: Vec2) {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().set_cursor_position(Some(position));
        self.send(CursorMoved { window: self.window, position, delta: None });
    }

    pub fn resize(&mut self, (width, height): (u32, u32)) {
        self.app
            .world_mut()
            .get_mut::<Window>(self.window)
            .unwrap()
            .resolution
            .set_physical_resolution(width, height);
        self.send(WindowResized { window: self.window, width: width as f32, height: height as f32 });
    }

    pub fn drop_file(&mut self, path_buf: PathBuf) {
        self.send(FileDragAndDrop::DroppedFile { window: self.window, path_buf });
        self.frames(3);
    }

    pub fn at(&self) -> (Screen, Menu) {
        (**self.app.world().resource::<State<Screen>>(), **self.app.world().resource::<State<Menu>>())
    }

    pub fn round(&self) -> Round {
        self.app.world().resource::<Round>().clone()
    }
}

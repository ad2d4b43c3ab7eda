//! A piece of UI described as a value, to be spawned later.

use bevy::prelude::*;

/// A node with its components and children.
pub struct Widget {
    pub node: Node,
    inserts: Vec<Box<dyn FnOnce(&mut EntityWorldMut)>>,
    children: Vec<Widget>,
}

impl Widget {
    pub fn new(node: Node) -> Self {
        Self { node, inserts: Vec::new(), children: Vec::new() }
    }

    pub fn with(self, bundle: impl Bundle) -> Self {
        self.then(|entity| _ = entity.insert(bundle))
    }

    pub(super) fn then(mut self, finish: impl FnOnce(&mut EntityWorldMut) + 'static) -> Self {
        self.inserts.push(Box::new(finish));
        self
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Widget>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn push(&mut self, child: Widget) {
        self.children.push(child);
    }

    pub fn styled(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.node);
        self
    }

    pub fn width(self, width: f32) -> Self {
        self.styled(|node| (node.width, node.flex_shrink) = (px(width), 0.0))
    }

    /// Centres its children across its direction.
    pub fn centred(self) -> Self {
        self.styled(|node| node.align_items = AlignItems::Center)
    }

    pub fn spawn(self, world: &mut World, parent: Option<Entity>) -> Entity {
        let mut entity = world.spawn(self.node);
        self.inserts.into_iter().for_each(|insert| insert(&mut entity));
        if let Some(parent) = parent {
            entity.insert(ChildOf(parent));
        }
        let entity = entity.id();
        self.children.into_iter().for_each(|child| _ = child.spawn(world, Some(entity)));
        entity
    }
}

pub fn column(gap: f32, children: impl IntoIterator<Item = Widget>) -> Widget {
    Widget::new(Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() })
        .holding(children)
}

pub fn row(gap: f32, children: impl IntoIterator<Item = Widget>) -> Widget {
    Widget::new(Node { column_gap: px(gap), align_items: AlignItems::Center, ..default() }).holding(children)
}

/// Takes up whatever room is left.
pub fn spacer() -> Widget {
    Widget::new(Node { flex_grow: 1.0, ..default() })
}

pub fn image(image: Handle<Image>, size: Vec2) -> Widget {
    Widget::new(Node { width: px(size.x), height: px(size.y), flex_shrink: 0.0, ..default() })
        .with(ImageNode::new(image))
}

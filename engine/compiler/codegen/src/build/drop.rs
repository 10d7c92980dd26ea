//! Drops values, through one function for each type that needs it.

use super::Builder;
use super::place::Storage;
use crate::instances::Key;
use crate::layout::{Field, Layout, Shape};
use crate::lir::Class;
use mutarium_ir::{Lang, Ty, TyKind};

impl Builder<'_, '_> {
    pub fn needs_drop(&self, ty: &Ty) -> bool {
        !self.is_lang(ty, Lang::ManuallyDrop) && self.instances.layouts.oracle.needs_drop(ty)
    }

    pub fn drop(&mut self, place: &Storage) {
        let ty = &place.layout.ty;
        if !self.needs_drop(ty) {
            return;
        }
        let key = if let Shape::Dyn = place.layout.shape {
            Key::VirtualDrop(ty.clone())
        } else {
            Key::Drop(ty.clone())
        };
        // No location is passed: the library's own drops do not panic, and the snippet's drops have their own
        // locations.
        let location = self.location.take();
        let argument = if self.drops_by_address(&place.layout) { self.borrow(place) } else { place.clone() };
        self.call_plain(key, &[argument]);
        self.location = location;
    }

    /// Whether a value that is passed as its pieces must be dropped where it lies. Unsafe code may know a value by its
    /// address, as the node of an intrusive list is known.
    fn drops_by_address(&self, layout: &Layout) -> bool {
        let program = self.instances.program;
        let is_inside = match &layout.shape {
            _ if !program.uses_unsafe.get() || layout.pieces.is_none() => return false,
            Shape::Sequence { element, .. } => self.drops_by_address(element),
            Shape::Variants { variants, .. } => {
                variants.iter().flatten().any(|it| self.drops_by_address(&it.layout))
            }
            Shape::Scalar(_) | Shape::Pointer(_) | Shape::Dyn => false,
        };
        is_inside || program.drop_impl(&layout.ty).is_some_and(|def| !def.is_std())
    }

    /// Runs the type's own `Drop` impl, if it has one.
    pub fn call_drop_method(&mut self, place: &Storage) {
        if let Some((method, args)) = self.instances.layouts.oracle.drop_method(&place.layout.ty) {
            let reference = self.borrow(place);
            self.call_plain(Key::Body(method, args), &[reference]);
        }
    }

    pub fn drop_glue(&mut self, ty: &Ty) {
        let layout = self.layout(ty);
        let has_method = self.instances.layouts.oracle.drop_method(ty).is_some();
        let value = if self.drops_by_address(&layout) {
            Storage::at(layout.clone(), self.function.new_parameter(Class::I32))
        } else {
            self.parameter(layout.clone(), has_method || matches!(layout.shape, Shape::Sequence { .. }))
        };
        if self.is_lang(ty, Lang::Box) {
            let contents = self.deref(&value);
            self.in_turn(2, |builder, step| match step {
                0 => builder.drop(&contents),
                _ => builder.call_drop_method(&value),
            });
        } else if let TyKind::Closure(def, args) = ty.kind()
            && self.instances.program.is_async_block(*def)
        {
            self.drop_future(&value, *def, args);
        } else if let Shape::Sequence { .. } = layout.shape {
            self.drop_elements(&value);
        } else if has_method {
            self.in_turn(2, |builder, step| match step {
                0 => builder.call_drop_method(&value),
                _ => builder.drop_variants(&value),
            });
        } else {
            self.drop_variants(&value);
        }
        self.return_nothing();
    }

    fn drop_elements(&mut self, sequence: &Storage) {
        let cursor = self.cursor(sequence);
        self.add_cleanup(|builder| {
            builder.advance(&cursor);
            builder.for_each_remaining(&cursor, Self::drop);
        });
        self.for_each_remaining(&cursor, Self::drop);
    }

    fn drop_variants(&mut self, value: &Storage) {
        if matches!(value.layout.ty.kind(), TyKind::Adt(def, _) if self.instances.program.adt(*def).is_union)
        {
            return;
        }
        let variants = value.layout.variants();
        if let [fields] = variants {
            return self.drop_fields(value, fields);
        }
        let mut cases = Vec::new();
        for (index, fields) in (0..).zip(variants) {
            if fields.iter().any(|field| self.needs_drop(&field.layout.ty)) {
                cases.push((index, self.function.new_block()));
            }
        }
        let (index, done) = (self.variant_index(value), self.function.new_block());
        self.function.switch(index, &cases, Some(done));
        for (index, block) in cases {
            self.function.current = block;
            self.drop_fields(value, &variants[index as usize]);
            self.function.goto(done);
        }
        self.function.current = done;
    }

    fn drop_fields(&mut self, value: &Storage, fields: &[Field]) {
        self.in_turn(fields.len(), |builder, index| {
            let field = builder.field(value, &fields[index]);
            builder.drop(&field);
        });
    }
}

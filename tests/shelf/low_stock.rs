#[cfg_attr(test, mockall::automock)]
pub trait Supplier {
    fn order(&mut self, amount: u32);
}

/// Under 10 pieces, fills the shelf up to 50.
pub fn restock(in_stock: u32, supplier: &mut dyn Supplier) {
    if in_stock < 10 {
        supplier.order(50 - in_stock);
    }
}

#[test]
fn low_stock_is_reordered() {
    let mut supplier = MockSupplier::new();
    supplier.expect_order().times(1).return_const(());
    restock(4, &mut supplier);
}

#[test]
fn a_full_shelf_is_not() {
    let mut supplier = MockSupplier::new();
    supplier.expect_order().never();
    restock(50, &mut supplier);
}

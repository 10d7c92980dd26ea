use serde::Deserialize;

#[derive(Debug, Deserialize)]
pub struct Order {
    pub quantity: u32,
    pub unit_cents: u32,
    #[serde(default)]
    pub express: bool,
}

/// Express delivery costs 5.00, and is free from 100.00 on.
pub fn total_cents(json: &str) -> Result<u32, serde_json::Error> {
    let order: Order = serde_json::from_str(json)?;
    let goods = order.quantity * order.unit_cents;
    Ok(if order.express && goods < 10_000 { goods + 500 } else { goods })
}

#[test]
fn express_costs_more() {
    let json = r#"{ "quantity": 3, "unit_cents": 250, "express": true }"#;
    assert_eq!(total_cents(json).unwrap(), 1250);
}

#[test]
fn a_quantity_is_required() {
    assert!(total_cents(r#"{ "unit_cents": 250 }"#).is_err());
}

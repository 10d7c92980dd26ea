// One department of the large snippet, which holds a copy for each `NUMBER` up to 3,000 lines.

const NUMBER: u32 = 0;

#[derive(Clone, Debug, PartialEq)]
pub struct Parcel {
    pub grams: u32,
    pub zone: u8,
    pub is_fragile: bool,
}

pub fn postage(parcel: &Parcel) -> u32 {
    let weight = match parcel.grams {
        grams if grams <= 500 => 300,
        grams if grams < 2000 => 300 + (grams - 500) / 10,
        grams => 450 + (grams - 2000) / 20,
    };
    let distance = u32::from(parcel.zone) * 40 + NUMBER;
    if parcel.is_fragile && parcel.zone > 2 { (weight + distance) * 3 / 2 } else { weight + distance }
}

pub fn vans(parcels: &[Parcel], capacity: u32) -> Vec<u32> {
    let mut loads: Vec<u32> = Vec::new();
    for parcel in parcels.iter().filter(|parcel| parcel.grams <= capacity) {
        match loads.iter_mut().find(|load| **load + parcel.grams <= capacity) {
            Some(load) => *load += parcel.grams,
            None => loads.push(parcel.grams),
        }
    }
    loads
}

pub fn check_digit(mut code: u64) -> u64 {
    let (mut sum, mut is_odd) = (0, true);
    while code > 0 {
        sum += if is_odd { code % 10 * 3 } else { code % 10 };
        is_odd = !is_odd;
        code /= 10;
    }
    (10 - sum % 10) % 10
}

pub fn arrival(day: u32, hour: u32, zone: u8) -> u32 {
    let leaves = if hour >= 17 || day % 7 == 6 { day + 1 } else { day };
    let arrives = leaves + u32::from(zone) / 2 + 1;
    if arrives % 7 == 6 { arrives + 1 } else { arrives }
}

pub fn label(parcel: &Parcel) -> Result<String, String> {
    if parcel.grams == 0 || parcel.zone > 8 {
        return Err(format!("depot {NUMBER} refuses {parcel:?}"));
    }
    let mut text = format!("Z{} {}.{} kg", parcel.zone, parcel.grams / 1000, parcel.grams % 1000 / 100);
    if parcel.is_fragile {
        text.push_str(" fragile");
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parcel(grams: u32, zone: u8) -> Parcel {
        Parcel { grams, zone, is_fragile: false }
    }

    #[test]
    fn postage_grows_with_weight() {
        assert_eq!(postage(&parcel(200, 1)), 340 + NUMBER);
        assert_eq!(postage(&parcel(1500, 1)), 440 + NUMBER);
        assert_eq!(postage(&parcel(4000, 2)), 630 + NUMBER);
        assert!(postage(&Parcel { is_fragile: true, ..parcel(200, 5) }) >= 750);
    }

    #[test]
    fn parcels_share_vans() {
        let parcels = [600, 700, 400, 1200].map(|grams| parcel(grams, 1));
        assert_eq!(vans(&parcels, 1000), [1000, 700]);
    }

    #[test]
    fn a_code_has_a_check_digit() {
        assert_eq!(check_digit(400_638_133_393), 1);
    }

    #[test]
    fn late_parcels_wait() {
        assert_eq!(arrival(1, 9, 2), 3);
        assert_eq!(arrival(3, 18, 2), 7);
    }

    #[test]
    fn only_real_parcels_get_labels() {
        assert_eq!(label(&parcel(2350, 4)).as_deref(), Ok("Z4 2.3 kg"));
        assert!(label(&parcel(0, 4)).is_err());
    }
}

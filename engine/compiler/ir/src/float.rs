//! The values of float literals. `str::parse` would bring a table of 10 KB that does not compress.

use crate::FloatTy;

impl FloatTy {
    /// The nearest value of this type to digits such as `1`, `0.5` or `2.5e-3`. Every `f32` is also an `f64`.
    pub fn parse(self, digits: &str) -> f64 {
        let (mantissa, exponent) = digits.split_once(['e', 'E']).unwrap_or((digits, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let whole = whole.trim_start_matches('0').as_bytes().iter();
        let fraction = fraction.trim_end_matches('0').as_bytes().iter();
        let exponent =
            exponent.parse().unwrap_or(if exponent.starts_with('-') { i32::MIN } else { i32::MAX });
        match self {
            FloatTy::F32 => minimal_lexical::parse_float::<f32, _, _>(whole, fraction, exponent).into(),
            FloatTy::F64 => minimal_lexical::parse_float(whole, fraction, exponent),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::FloatTy;

    #[test]
    fn agrees_with_the_standard_library() {
        let mantissas = [
            "0",
            "000.000",
            "1",
            "1.",
            "007.250",
            "0.1",
            "0.000123456789",
            "3.4028235",
            "3.40282357",
            "1.7976931348623158",
            "2.4703282292062328",
            "9007199254740993",
            "9007199254740993.000000000000000000000001",
            // Rounded by way of an `f64`, this would be the wrong `f32`.
            "1.00000005960464477539062500000001",
            &"123456789".repeat(100),
        ];
        let exponents = (-1300..=330).map(|exponent| format!("e{exponent}"));
        for exponent in exponents.chain(["", "E+3", "e99999999999", "e-99999999999"].map(String::from)) {
            for digits in mantissas.map(|mantissa| format!("{mantissa}{exponent}")) {
                assert_eq!(FloatTy::F64.parse(&digits), digits.parse::<f64>().unwrap(), "{digits}");
                assert_eq!(
                    FloatTy::F32.parse(&digits),
                    f64::from(digits.parse::<f32>().unwrap()),
                    "{digits}"
                );
            }
        }
    }
}

trait Mailer {
    fn send(&mut self, to: &str);
}

/// Mails a receipt, and returns the price.
fn order(mailer: &mut impl Mailer, buyer: &str) -> u32 {
    mailer.send(buyer);
    25
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Spy {
        sent_to: Vec<String>,
    }

    impl Mailer for Spy {
        fn send(&mut self, to: &str) {
            self.sent_to.push(to.to_string());
        }
    }

    #[test]
    fn one_order() {
        let mut spy = Spy { sent_to: Vec::new() };
        assert_eq!(order(&mut spy, "ada@example.org"), 25);
        assert_eq!(spy.sent_to, ["ada@example.org"]);
    }
}

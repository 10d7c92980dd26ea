fn withdraw(balance: u32, sum: u32) -> Result<u32, &'static str> {
    if sum > balance {
        return Err("too much");
    }
    Ok(balance - sum)
}

fn share(sweets: u32, children: u32) -> u32 {
    if children == 0 {
        panic!("nobody to share with");
    }
    sweets / children
}

#[test]
fn small_withdrawal() {
    assert_eq!(withdraw(100, 30), Ok(70));
}

#[test]
fn fair_shares() {
    assert_eq!(share(12, 4), 3);
}

#[test]
#[should_panic]
fn no_children() {
    share(12, 0);
}

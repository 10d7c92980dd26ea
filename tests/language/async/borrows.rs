// Futures borrow what they capture, and an async function's output borrows what its signature says.

fn spawn(_: impl Future + 'static) {}
async fn bump(_: &mut u8) {}

struct View<'a, T>(&'a T);

impl<'a, T> View<'a, T> {
    async fn long(&self) -> &'a T {
        self.0
    }

    async fn items(&self) -> impl Iterator<Item = &T> {
        std::iter::once(self.0)
    }
}

async fn wrong_input<'a>(_first: &'a str, second: &str) -> &'a str {
    second //~ E0621
}

async fn local(text: &str) -> &str {
    let copy = text.to_owned();
    &copy //~ E0515
}

async fn escapes(number: &u8) {
    spawn(async move { *number }); //~ E0521
}

fn outlives() {
    let number = 1;
    spawn(async move { number + 1 });
    spawn(async { number + 1 }); //~ E0373
}

async fn two_at_once() {
    let mut number = 1;
    bump(&mut number).await;
    let first = bump(&mut number);
    let second = bump(&mut number); //~ E0499
    (first.await, second.await);
}

async fn awaited_twice() {
    let future = async {};
    future.await;
    future.await; //~ E0382
}

async fn the_call_borrows_the_closure() {
    let text = String::new();
    let length = async move || text.len();
    let future = length();
    drop(length); //~ E0505
    future.await;
}

async fn the_output_does_not() {
    let mut count = 0;
    let mut pass = async |text: &'static str| {
        count += 1;
        text
    };
    let first = pass("a").await;
    let second = pass("b").await;
    assert_ne!(first, second);
}

fn changes_in_a_shared_closure() {
    fn call(_: impl AsyncFn()) {}
    let mut count = 0;
    call(async || count += 1); //~ E0596
}

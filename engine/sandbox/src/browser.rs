//! The host on the browser's WebAssembly API.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use js_sys::{ArrayBuffer, Function, Object, Reflect, Uint8Array, WebAssembly};
use mutarium_abi::module as abi;
use wasm_bindgen::prelude::{Closure, JsCast, JsValue};

use crate::transcript::Transcript;
use crate::{Exit, HostError, Tier};

/// A browser recompiles hot code by itself.
pub const TIERS: [Tier; 1] = [Tier { compile: Module::new, fuel: |_| u64::MAX }];

/// `print` or `ask`.
type Transfer = Closure<dyn Fn(u32, u32) -> Result<(), JsValue>>;
type Panic = Closure<dyn Fn(i32, u32, u32, u32)>;

pub struct Module(WebAssembly::Module);

pub struct Instance {
    state: Rc<State>,
    reset: Function,
    store_counters: Option<Function>,
    arm: Function,
    run: Function,
    fuel: WebAssembly::Global,
    stack: WebAssembly::Global,
    stack_pointer: WebAssembly::Global,
    /// The module can call these for as long as they live.
    _imports: (Transfer, Panic, Transfer),
}

#[derive(Default)]
struct State {
    memory: OnceCell<WebAssembly::Memory>,
    transcript: RefCell<Transcript>,
}

impl From<JsValue> for HostError {
    fn from(thrown: JsValue) -> Self {
        Self(
            thrown
                .dyn_ref::<js_sys::Error>()
                .map_or_else(|| "the browser threw".into(), |error| error.message().into()),
        )
    }
}

impl State {
    /// Growing the memory detaches its buffer, so neither that nor a view is ever kept.
    fn buffer(&self) -> Option<ArrayBuffer> {
        self.memory.get().map(|memory| memory.buffer().unchecked_into())
    }

    fn view(&self, bytes: Range<u64>) -> Result<Uint8Array, HostError> {
        let buffer = self.buffer().filter(|buffer| bytes.end <= buffer.byte_length().into());
        let buffer = buffer.ok_or_else(|| HostError::new("out of bounds memory access"))?;
        Ok(Uint8Array::new_with_byte_offset_and_length(
            &buffer,
            bytes.start as u32,
            (bytes.end - bytes.start) as u32,
        ))
    }

    fn read(&self, address: u32, bytes: &mut [u8]) -> Result<(), HostError> {
        self.view(stretch(address, bytes)).map(|view| view.copy_to(bytes))
    }

    fn write(&self, address: u32, bytes: &[u8]) -> Result<(), HostError> {
        self.view(stretch(address, bytes)).map(|view| view.copy_from(bytes))
    }

    /// Text outside the memory reads as zeros.
    fn copier(&self, address: u32) -> impl FnOnce(&mut [u8]) {
        move |target| self.read(address, target).unwrap_or_default()
    }
}

fn stretch(address: u32, bytes: &[u8]) -> Range<u64> {
    u64::from(address)..u64::from(address) + bytes.len() as u64
}

impl Module {
    fn new(wasm: &[u8]) -> Result<Self, HostError> {
        Ok(Self(WebAssembly::Module::new(&Uint8Array::from(wasm))?))
    }

    pub fn instantiate(&self) -> Result<Instance, HostError> {
        let state = Rc::new(State::default());
        let (printing, panicking, asking) = (state.clone(), state.clone(), state.clone());
        let print = Transfer::new(move |address, length| {
            let may_go_on = printing.transcript.borrow_mut().print(length, printing.copier(address));
            if may_go_on { Ok(()) } else { Err(JsValue::NULL) }
        });
        let panic = Panic::new(move |ending, address, length, source_offset| {
            panicking.transcript.borrow_mut().panic(ending, length, source_offset, panicking.copier(address));
        });
        let ask = Transfer::new(move |address, length| {
            let reply = asking.transcript.borrow_mut().ask(length, asking.copier(address));
            asking.write(address, &reply).map_err(|_| JsValue::NULL)
        });
        let (functions, imports) = (Object::new(), Object::new());
        Reflect::set(&functions, &abi::PRINT_IMPORT.into(), print.as_ref())?;
        Reflect::set(&functions, &abi::PANIC_IMPORT.into(), panic.as_ref())?;
        Reflect::set(&functions, &abi::ASK_IMPORT.into(), ask.as_ref())?;
        Reflect::set(&imports, &abi::IMPORT_MODULE.into(), &functions)?;

        let exports = WebAssembly::Instance::new(&self.0, &imports)?.exports();
        let memory = export(&exports, abi::MEMORY_EXPORT)?;
        state.memory.get_or_init(|| memory);
        Ok(Instance {
            state,
            reset: export(&exports, abi::RESET_EXPORT)?,
            store_counters: export(&exports, abi::STORE_COUNTERS_EXPORT).ok(),
            arm: export(&exports, abi::ARM_EXPORT)?,
            run: export(&exports, abi::RUN_EXPORT)?,
            fuel: export(&exports, abi::FUEL_EXPORT)?,
            stack: export(&exports, abi::STACK_EXPORT)?,
            stack_pointer: export(&exports, abi::STACK_POINTER_EXPORT)?,
            _imports: (print, panic, ask),
        })
    }
}

fn export<T: JsCast>(exports: &Object, name: &str) -> Result<T, HostError> {
    Reflect::get(exports, &name.into())?.dyn_into().map_err(|_| HostError::missing(name))
}

impl Instance {
    pub fn reset(&mut self) -> Result<(), HostError> {
        Ok(self.reset.call0(&JsValue::UNDEFINED).map(drop)?)
    }

    /// Does nothing if the module keeps its counters in memory.
    pub fn store_counters(&mut self) -> Result<(), HostError> {
        Ok(self.store_counters.as_ref().map_or(Ok(()), |store| store.call0(&JsValue::UNDEFINED).map(drop))?)
    }

    pub fn arm(&mut self, mutant: i32, fuel: i64) -> Result<(), HostError> {
        Ok(self.arm.call2(&JsValue::UNDEFINED, &mutant.into(), &fuel.into()).map(drop)?)
    }

    pub fn run(&mut self, entry: u32, transcript: Transcript) -> (Exit, Transcript) {
        self.state.transcript.replace(transcript);
        let exit = match self.run.call1(&JsValue::UNDEFINED, &entry.into()) {
            Ok(_) => Exit::Returned,
            Err(thrown) if thrown.is_null() || thrown.is_instance_of::<WebAssembly::RuntimeError>() => {
                Exit::Trapped
            }
            // That is a `RangeError` in most browsers, and an `InternalError` in Firefox.
            Err(_) => Exit::PastHostLimit,
        };
        (exit, self.state.transcript.take())
    }

    pub fn fuel(&mut self) -> i64 {
        i64::try_from(self.fuel.value()).unwrap_or_default()
    }

    pub fn stack(&mut self) -> i64 {
        i64::try_from(self.stack.value()).unwrap_or_default()
    }

    pub fn stack_pointer(&mut self) -> i32 {
        self.stack_pointer.value().as_f64().unwrap_or_default() as i32
    }

    pub fn memory_bytes(&mut self) -> usize {
        self.state.buffer().map_or(0, |buffer| buffer.byte_length() as usize)
    }

    pub fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), HostError> {
        self.state.read(address, bytes)
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), HostError> {
        self.state.write(address, bytes)
    }
}

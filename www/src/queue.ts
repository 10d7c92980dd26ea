// Gives requests to one worker in turn, and replaces the worker whenever it cannot be trusted or waited for.
//
// Work in a worker cannot be paused. So that a long job does not hold up the others, one that outlasts its turn
// while a new one waits is ended, and starts again at the back of the line. It then ends no other in its turn,
// so every job finishes once no more arrive. A job that needs a part leaves the line until that has been fetched.

import * as host from "./host.ts";
import { loadedParts, loadPart } from "./parts.ts";
import type { Order, Reply, Request } from "./protocol.ts";

const TURN_MS = 1500;
/** How often the running job is reviewed. One that nobody wants any more usually ends sooner by itself. */
const REVIEW_MS = 100;

interface Job {
  request: Request;
  signal: AbortSignal | undefined;
  hear: ((json: string) => void) | undefined;
  resolve: (json: string) => void;
  reject: (reason: unknown) => void;
  isNew: boolean;
}

interface Lane {
  line: Job[];
  isWorking: boolean;
  worker?: host.EngineWorker | undefined;
}

/** The editor's questions have a worker of their own, so that they neither wait for a long run nor end it. */
const [runs, questions]: [Lane, Lane] = [{ line: [], isWorking: false }, { line: [], isWorking: false }];
let engine: Promise<WebAssembly.Module> | undefined;

export async function submit(request: Request, signal?: AbortSignal, hear?: Job["hear"]): Promise<string> {
  signal?.throwIfAborted();
  const settled = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: settled.signal });
      join({ request, signal, hear, resolve, reject, isNew: true });
    });
  } finally {
    settled.abort();
  }
}

function join(job: Job): void {
  const lane = job.request.command === "assist" ? questions : runs;
  lane.line.push(job);
  if (!lane.isWorking) void work(lane);
}

export function loadEngine(): Promise<WebAssembly.Module> {
  engine ??= compileEngine().catch((cause: unknown) => {
    engine = undefined;
    throw new Error("The engine could not be loaded.", { cause });
  });
  return engine;
}

async function compileEngine(): Promise<WebAssembly.Module> {
  // The worker starts during the download. If it fails to, the first job starts another and hears why.
  runs.worker ??= startWorker();
  runs.worker.addEventListener("error", () => dropWorker(runs));
  const response = await host.fetchFile(new URL(ASSET.engine, import.meta.url));
  // Not every static host knows the media type, and streaming insists on it.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

function startWorker(): host.EngineWorker {
  return host.startWorker(new URL(ASSET.worker, import.meta.url));
}

function dropWorker(lane: Lane): void {
  lane.worker?.terminate();
  lane.worker = undefined;
}

async function work(lane: Lane): Promise<void> {
  const { line } = lane;
  lane.isWorking = true;
  for (let job = line.shift(); job; job = line.shift()) {
    try {
      const module = await loadEngine();
      if (job.signal?.aborted) continue;
      const answer = await takeTurn(job, line, module, (lane.worker ??= startWorker()));
      if (answer) {
        if (answer.kind === "needs") void rejoinWith(answer.text, job);
        else job.resolve(answer.text);
        continue;
      }
      line.push({ ...job, isNew: false });
    } catch (error) {
      job.reject(error);
    }
    dropWorker(lane);
  }
  lane.isWorking = false;
}

function rejoinWith(parts: string, job: Job): Promise<void> {
  return Promise.all(parts.split(" ").map((part) => loadPart(part, job.signal))).then(() => join(job), job.reject);
}

/** The job's answer, or none if it has to make way. */
async function takeTurn(job: Job, line: Job[], module: WebAssembly.Module, current: host.EngineWorker): Promise<Reply | undefined> {
  const over = new AbortController();
  const { signal } = over;
  const end = performance.now() + TURN_MS;
  const isHoldingUp = () => performance.now() > end && line.some((next) => next.isNew && !next.signal?.aborted);
  let review: ReturnType<typeof setInterval> | undefined;
  try {
    return await new Promise((resolve, reject) => {
      const receive = ({ data }: MessageEvent<Reply>) => {
        if (data.kind === "done" || data.kind === "needs") resolve(data);
        else if (data.kind === "failed") reject(new Error(data.text));
        else if (!job.signal?.aborted) job.hear?.(data.text);
      };
      current.addEventListener("message", receive, { signal });
      current.addEventListener("error", () => reject(new Error("The engine could not be started.")), { signal });
      review = setInterval(() => {
        if (job.signal?.aborted || isHoldingUp()) resolve(undefined);
      }, REVIEW_MS);
      current.postMessage({ ...job.request, engine: module, parts: loadedParts } satisfies Order, []);
    });
  } finally {
    clearInterval(review);
    over.abort();
  }
}

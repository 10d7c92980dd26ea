// Drives WebKitGTK through its WebDriver. Playwright drives only its own patched WebKit, which must be downloaded.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";

export interface WebKit {
  goto: (url: string) => Promise<unknown>;
  /** Calls a function in the page. It can use nothing but its argument, and both that and its result must be JSON. */
  evaluate: <Given, Result>(call: (given: Given) => Promise<Result>, given: Given) => Promise<Result>;
  close: () => Promise<void>;
}

export async function launchWebKit(driver: string): Promise<WebKit> {
  const port = await freePort();
  // The driver, its browser and their display get a process group of their own, by which all are ended.
  const group = spawn("xvfb-run", ["--auto-servernum", driver, `--port=${port}`], { detached: true, stdio: "ignore" });
  await once(group, "spawn");
  const end = () => {
    if (group.pid && group.exitCode === null) process.kill(-group.pid);
  };

  const send = async (method: string, path: string, body?: object) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = JSON.parse(await response.text());
    if (!response.ok) throw new Error(`WebKit refused ${path}: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => send("GET", "/status"), `${driver} starts`).toPass({ timeout: 45_000 });
    // The test's own time limit is the only one.
    const { sessionId } = await send("POST", "/session", { capabilities: { alwaysMatch: { timeouts: { script: 3_600_000 } } } });
    const session = `/session/${sessionId}`;
    return {
      goto: (url) => send("POST", `${session}/url`, { url }),
      evaluate: (call, given) => send("POST", `${session}/execute/sync`, { script: `return (${String(call)})(arguments[0])`, args: [given] }),
      close: () => send("DELETE", session).finally(end),
    };
  } catch (error) {
    end();
    throw error;
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = server.address();
  await once(server.close(), "close");
  if (!address || typeof address === "string") throw new Error("the server has no port");
  return address.port;
}

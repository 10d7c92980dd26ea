// Says why the page's own script has not loaded. That is a module, which a browser refuses in places where this
// classic script still runs.

import { isBrowserTooOld } from "./support.ts";

if (isBrowserTooOld()) document.getElementById("too-old")?.removeAttribute("hidden");

addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof HTMLScriptElement)) return;
    const reason = location.protocol === "file:" ? "no-server" : origin === "null" ? "no-origin" : "no-files";
    document.getElementById(reason)?.removeAttribute("hidden");
  },
  { capture: true },
);

// `cargo xtask test` and `cargo xtask browser` find the browsers and the command, and name them in the environment.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../target/web/test-results",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Generous, since no test here is about speed.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: { viewport: { width: 1400, height: 900 }, launchOptions: { executablePath: process.env.MUTARIUM_CHROMIUM } },
});

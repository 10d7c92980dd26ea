// Which browsers are new enough.

/** In each browser, one of these came last of all that the site uses. */
export function isBrowserTooOld(): boolean {
  return !CSS.supports("color", "light-dark(red, red)") || !CSS.supports("selector(:has(a))");
}

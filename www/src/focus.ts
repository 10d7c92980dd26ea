// Keeps the keyboard's place when the button that has the focus goes away, as "Stop" does once it is pressed.

export function keepFocus(root: HTMLElement): void {
  let watched: { button: HTMLElement; around: HTMLElement[]; previous: EventTarget | null } | undefined;

  const changes = new MutationObserver(() => {
    if (!watched || (watched.button.isConnected && !watched.button.hidden)) return;
    const { around, previous, button } = watched;
    stop();
    if (![null, document.body, button].includes(focused())) return;
    // A notice lies over the page, so its surroundings are no place to go on from.
    const wasInNotice = around.some((element) => element.classList.contains("notices"));
    const heir = wasInNotice ? previous : around.find((element) => element.isConnected);
    if (!(heir instanceof HTMLElement)) return;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  });

  function focused(): HTMLElement | null {
    const scope = root.getRootNode();
    const element = (scope instanceof ShadowRoot && scope.activeElement) || document.activeElement;
    return element instanceof HTMLElement ? element : null;
  }

  function stop(): void {
    changes.disconnect();
    watched = undefined;
  }

  root.addEventListener("focusin", (event) => {
    stop();
    const [button, ...around] = event.composedPath().filter((target) => target instanceof HTMLElement);
    if (!(button instanceof HTMLButtonElement)) return;
    watched = { button, around, previous: event.relatedTarget };
    changes.observe(root, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  });
}

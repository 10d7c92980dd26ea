// Keeps each embed light or dark like the page around it, whatever that page calls its themes.

const followers = new Map<HTMLElement, HTMLElement>();
const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** Light text means a dark page. The canvas reads any of CSS's ways to write a colour. */
function hasLightText(element: HTMLElement): boolean {
  if (!pixel) return false;
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = getComputedStyle(element).color;
  pixel.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = pixel.getImageData(0, 0, 1, 1).data;
  return red + green + blue > 3 * 128;
}

function update(): void {
  for (const [element, inside] of followers) {
    inside.dataset.theme = element.getAttribute("theme") ?? (hasLightText(element) ? "dark" : "light");
  }
}

const changes = new MutationObserver(update);
for (const root of [document.documentElement, document.body]) changes.observe(root, { attributes: true });
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update);
addEventListener("transitionend", ({ propertyName }) => propertyName === "color" && update());

/** The function that it returns ends the following. */
export function followTheme(element: HTMLElement, inside: HTMLElement): () => void {
  followers.set(element, inside);
  changes.observe(element, { attributeFilter: ["theme"] });
  update();
  return () => followers.delete(element);
}

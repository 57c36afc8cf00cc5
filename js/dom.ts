type Attributes = Record<string, string>;
type Child = Node | string;

function filled<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** An element. String children become text, never markup. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Sets or removes an attribute. An equal value is left alone, since a write costs a restyle. */
export function setAttribute(element: Element, name: string, value: string | null): void {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Random, as Python tells views apart by it, and they may be in different pages. */
export function uniqueId(): string {
  return `cruel-${Math.random().toString(36).slice(2)}`;
}

export function wantsMotion(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Keeps a sum such as "20 + 3 = 23" on one line. */
export function withSumsWhole(text: string): string {
  return text.replace(/ (\+|=|%|\/\/) /g, "\u00a0$1\u00a0");
}

/** Screen pixels for each of an element's own. A slide scales its content with a transform. */
export function scaleOf(element: HTMLElement): number {
  const { width } = element.getBoundingClientRect();
  // offsetWidth is rounded, which must not pass for a scale.
  return Math.abs(width - element.offsetWidth) < 1 ? 1 : width / element.offsetWidth;
}

/** Gives a function that measures boxes from `frame`'s corner, in the pixels of its layout. */
export function boxesIn(frame: HTMLElement): (element: Element) => DOMRect {
  const [corner, scale] = [frame.getBoundingClientRect(), scaleOf(frame)];
  return (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMRect(...[x - corner.x, y - corner.y, width, height].map((each) => each / scale));
  };
}

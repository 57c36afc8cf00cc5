// @ts-check
// Times the next click: until `answer` changes, and until the frame that shows it is drawn.

// biome-ignore lint/correctness/noUnusedVariables: click_latency.py calls it in the page
function timeNextClick(/** @type {Element} */ answer) {
  let clicked = 0;
  const note = (/** @type {Event} */ event) => {
    clicked = event.timeStamp;
  };
  addEventListener("pointerup", note, { capture: true, once: true });
  const times = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      const updated = performance.now() - clicked;
      // A message posted from a frame's callback is handled once that frame is drawn.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve([updated, performance.now() - clicked]);
      requestAnimationFrame(() => port2.postMessage(null));
    });
    observer.observe(answer, { childList: true });
  });
  return { times };
}

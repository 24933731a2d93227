// Tells a browser that is too old for the page so. It is a classic script, which any browser can read.
// Container queries are the newest thing that the page needs, and they came with Safari 16.

document.getElementById("too-old").hidden = Boolean(
  window.CSS && CSS.supports("container-type", "size") && window.WebSocket && window.AbortSignal && AbortSignal.timeout
);

// Tells a browser that is too old for the page so. It is a classic script, which any browser can read.
// Container queries are the newest thing that the page needs, and they came with Safari 16.

document.getElementById("too-old").hidden = Boolean(
  self.CSS && self.CSS.supports("container-type: size") && self.CSS.supports("height: 1dvh") && self.WebSocket
);

// A picture in a message opens large, until the next click or Escape.
function zoom({ target, type, key }) {
  if (!target.matches(".message img") || (type === "keyup" && key !== "Enter")) return;
  const box = document.createElement("dialog");
  box.className = "zoom";
  box.append(Object.assign(new Image(), { src: target.src, alt: target.alt }));
  box.addEventListener("click", () => box.close());
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
}
addEventListener("click", zoom);
addEventListener("keyup", zoom);

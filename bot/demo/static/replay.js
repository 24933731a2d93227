// The page shows the whole game. The Play button reveals the posts one by one, from the first on screen.
const posts = [...document.querySelector("main").children];
const play = document.getElementById("play");
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
let timer = null;

function arrive(index) {
  const post = posts[index];
  if (!post) return stop();
  post.hidden = false;
  post.scrollIntoView({ behavior: calm ? "auto" : "smooth", block: "end" });
  timer = setTimeout(arrive, post.matches("h2") ? 0 : post.querySelector("img") ? 4000 : 1500, index + 1);
}

function start() {
  const first = Math.max(0, posts.findIndex((post) => post.getBoundingClientRect().top >= 0));
  for (const post of posts.slice(first)) post.hidden = true;
  play.textContent = "■ Stop";
  arrive(first);
}

function stop() {
  clearTimeout(timer);
  timer = null;
  play.textContent = "▶ Play";
  for (const post of posts) post.hidden = false;
}

play.hidden = false;
play.addEventListener("click", () => (timer === null ? start() : stop()));
document.querySelector(".chapters").addEventListener("click", stop);

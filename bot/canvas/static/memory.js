// What this browser keeps for the link. Where it may keep nothing, things last as long as the page.
// Each thing has a key of its own, so that two tabs do not write over each other's.

const OURS = "vislang:";
// Longer than any round by post, with a pause in it.
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

export const token = location.hash.slice(1);

const prefix = `${OURS}${token}:`;
const kept = new Map();

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Storage is full or forbidden, or an entry is damaged.
  }
}

withStorage((storage) => {
  for (const key of Object.keys(storage).filter((each) => each.startsWith(OURS))) {
    withStorage(() => {
      const { at, value } = JSON.parse(storage.getItem(key));
      if (Date.now() - at > KEPT_MS) storage.removeItem(key);
      else if (key.startsWith(prefix)) kept.set(key.slice(prefix.length), value);
    });
  }
});

export const recall = (name) => kept.get(name);

export const recallAll = (start) => [...kept].filter(([name]) => name.startsWith(start)).map(([, value]) => value);

export function remember(name, value) {
  kept.set(name, value);
  withStorage((storage) => storage.setItem(prefix + name, JSON.stringify({ at: Date.now(), value })));
}

export function forget(name) {
  kept.delete(name);
  withStorage((storage) => storage.removeItem(prefix + name));
}

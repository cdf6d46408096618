// Enhancements for pages that also work without scripts: suggestions, the sentence drawer, keys and polling.

const root = document.documentElement;
const drawer = document.querySelector("#drawer");

function enableSuggestions(input) {
  const list = document.getElementById(input.getAttribute("aria-controls"));
  let selectedIndex = -1;
  let controller;

  function selectOption(index) {
    selectedIndex = index;
    for (const [i, option] of [...list.children].entries()) option.ariaSelected = i === index;
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function showOptions(rows) {
    list.replaceChildren(
      ...rows.map(({ word, count }, index) => {
        const option = Object.assign(document.createElement("li"), { id: `${list.id}-${index}`, textContent: word });
        option.role = "option";
        option.dataset.count = count.toLocaleString("en");
        return option;
      }),
    );
    list.hidden = rows.length === 0;
    input.ariaExpanded = !list.hidden;
    selectOption(-1);
  }

  function closeOptions() {
    controller?.abort();
    showOptions([]);
  }

  function submitOption(option) {
    input.value = option.textContent;
    closeOptions();
    input.form.requestSubmit();
  }

  input.addEventListener("input", async () => {
    controller?.abort();
    controller = new AbortController();
    if (!input.value.trim()) return closeOptions();
    try {
      const query = new URLSearchParams({ q: input.value });
      const response = await fetch(`/api/suggest?${query}`, { signal: controller.signal });
      showOptions((await response.json()).rows ?? []);
    } catch (error) {
      if (error.name !== "AbortError") showOptions([]);
    }
  });
  input.addEventListener("keydown", (event) => {
    // An input method uses the same keys to convert kana. Safari reports its last key only as code 229.
    if (event.isComposing || event.keyCode === 229 || list.hidden) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const positionCount = list.children.length + 1;
    if (step) selectOption(((selectedIndex + 1 + step + positionCount) % positionCount) - 1);
    else if (event.key === "Enter" && selectedIndex >= 0) submitOption(list.children[selectedIndex]);
    else if (event.key === "Escape") closeOptions();
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", closeOptions);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // Keep the focus in the input.
  list.addEventListener("click", ({ target }) => target.role === "option" && submitOption(target));
}

/** Return the status and the main element of the page at `url`. */
async function fetchMain(url) {
  const response = await fetch(url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return [response.status, page.querySelector("main")];
}

async function openDrawer(url) {
  const [, main] = await fetchMain(url);
  drawer.querySelector("div").replaceChildren(...main.childNodes);
  drawer.showModal();
  drawer.scrollTop = 0;
}

// The drawer shows the page of sentences under that page's own URL, so Back closes it and a reload keeps it.
document.addEventListener("click", async (event) => {
  if (event.target === drawer) return drawer.close();
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link.hasAttribute("download") || link.hash) return;
  root.classList.add("loading");
  if (link.pathname !== "/examples" || (location.pathname === "/examples" && !drawer.open) || link.hreflang) return;
  event.preventDefault();
  try {
    await openDrawer(link.href);
    history[history.state?.drawer ? "replaceState" : "pushState"]({ drawer: true }, "", link.href);
  } catch {
    location.assign(link.href);
  }
  root.classList.remove("loading");
});
drawer.addEventListener("close", () => history.state?.drawer && history.back());
addEventListener("popstate", ({ state }) => {
  if (state?.drawer) openDrawer(location.href);
  else if (location.pathname !== root.dataset.path) location.reload();
  else drawer.close();
});

// A second key press before the next page arrives must not decide the same pair again.
document.addEventListener("submit", (event) => {
  if (event.target.method === "dialog") return;
  if (event.target.method === "post" && root.classList.contains("loading")) event.preventDefault();
  root.classList.add("loading");
});
addEventListener("pageshow", () => root.classList.remove("loading"));

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || drawer.open) return;
  if (event.target.matches("input, select") || !/^[a-z/]$/i.test(event.key)) return;
  const control = document.querySelector(`[aria-keyshortcuts~="${event.key}" i]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.select();
  else control.click();
  control.focus({ preventScroll: !control.matches("input") });
});

const themeButton = document.querySelector("#theme");
themeButton.hidden = false;
themeButton.addEventListener("click", () => {
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || systemTheme) === "dark" ? "light" : "dark";
  document.cookie = `distsim_theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

document.querySelectorAll("[role=combobox]").forEach(enableSuggestions);

// A request for a running job waits on the server, and returns as soon as the job has finished.
while (document.querySelector("#pending")) {
  const [status, main] = await fetchMain(location.href).catch(() => location.reload());
  if (status === 202) await new Promise((resolve) => setTimeout(resolve, 200));
  else document.querySelector("#pending").replaceWith(main.querySelector("#job-result") ?? main);
}

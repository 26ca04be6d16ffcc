// @ts-check
// What every page of a report does. The pages read the same without it.
//
// Pages opened from disk share no storage in some browsers, so a teacher's state travels in the address: `names=hidden`,
// and for a student's page `back` and `alias`. A page opened without `back` is the student's own, and stays as it is.
"use strict";

(() => {
  const STORED = "howwrong.names";
  const query = new URLSearchParams(location.search);

  /** @type {(change: (storage: Storage) => unknown) => unknown} */
  const withStorage = (change) => {
    try {
      return change(localStorage);
    } catch {
      return null;
    }
  };

  /** @type {(isHidden: boolean) => boolean} */
  const hideNames = (isHidden) => document.documentElement.classList.toggle("hides-names", isHidden);
  const isRemembered = () => withStorage((storage) => storage.getItem(STORED)) === "hidden";
  const areNamesHidden = () => document.documentElement.classList.contains("hides-names");

  /** Only a page of the same report can be the way back. */
  function wayBack() {
    const path = query.get("back");
    if (!path || !/^\/[^/\\]/.test(path)) return null;
    const url = new URL(path, location.href);
    return url.host === location.host ? url : null;
  }

  /** @type {(url: URL) => URL} */
  function withNames(url) {
    if (areNamesHidden()) url.searchParams.set("names", "hidden");
    else url.searchParams.delete("names");
    return url;
  }

  /** @type {(back: URL) => void} */
  function becomeTeachersCopy(back) {
    const link = Object.assign(document.createElement("a"), { href: withNames(back).href, textContent: "← Class report" });
    const nav = Object.assign(document.createElement("nav"), { className: "back small" });
    nav.append(link);
    document.body.prepend(nav);
    const heading = document.querySelector("h1");
    if (areNamesHidden() && heading) heading.textContent = document.title = query.get("alias") ?? "A student";
    heading?.classList.add("settled");
  }

  /**
   * Gives a link to another page of the report this page's state, just before it is followed.
   * @type {(event: Event) => void}
   */
  function passOn({ target }) {
    const link = target instanceof Element && target.closest("a[href]");
    if (!(link instanceof HTMLAnchorElement) || link.pathname === location.pathname) return;
    if (link.host !== location.host || link.pathname.endsWith(".csv")) return;
    const url = withNames(new URL(link.href));
    const alias = (link.querySelector(".alias") ?? link.closest("tr")?.querySelector(".who .alias"))?.textContent;
    if (url.pathname.includes("/students/")) {
      url.searchParams.set("back", `${location.pathname}${location.search}#${link.closest("section")?.id ?? ""}`);
      if (alias) url.searchParams.set("alias", alias);
    }
    link.href = url.href;
  }

  /** @type {(box: HTMLInputElement) => void} */
  function watchNames(box) {
    const apply = (/** @type {boolean} */ isHidden) => {
      box.checked = hideNames(isHidden);
      history.replaceState(null, "", withNames(new URL(location.href)));
      document.dispatchEvent(new Event("names"));
    };
    box.addEventListener("change", () => {
      withStorage((storage) => storage.setItem(STORED, box.checked ? "hidden" : "shown"));
      apply(box.checked);
    });
    addEventListener("pageshow", () => apply(areNamesHidden() || isRemembered()));
  }

  /** A printer cannot open what is folded. */
  function unfoldForPrint() {
    const folded = [...document.querySelectorAll("details:not([open])")];
    folded.forEach((details) => details.toggleAttribute("open", true));
    addEventListener("afterprint", () => folded.forEach((details) => details.removeAttribute("open")), { once: true });
  }

  // Before anything is drawn, so that no name flashes by.
  const back = wayBack();
  hideNames(query.get("names") === "hidden" || isRemembered());
  addEventListener("beforeprint", unfoldForPrint);
  addEventListener("DOMContentLoaded", () => {
    const box = document.querySelector("#hide-names");
    if (box instanceof HTMLInputElement) watchNames(box);
    if (back) becomeTeachersCopy(back);
    else if (!box) hideNames(false);
    if (!document.querySelector("#ranking")) return;
    for (const type of ["click", "auxclick", "contextmenu"]) document.addEventListener(type, passOn, true);
  });
})();

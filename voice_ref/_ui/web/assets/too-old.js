// A browser that cannot run the page's modules, such as that of a television from before 2023, says so.
// This file must itself run anywhere, so it uses nothing newer than 2011.

window.onload = function checkTheBrowser() {
  var running = document.documentElement.hasAttribute("data-running");
  if (running && window.HTMLDialogElement && CSS.supports("selector(:is(a))")) return;
  document.body.className = "too-old";
  document.body.textContent =
    "This browser is too old for voice-ref. For a television, connect the laptop with a cable. " +
    "On a phone or a tablet, update the browser.";
};

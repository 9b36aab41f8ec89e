// The little of Telegram's bridge that the pages need.
import { setTheme } from "./dom.js";

/** @type {Window & {TelegramWebviewProxy?: {postEvent(kind: string, data: string): void}}} */
const host = window;
const launch = new URLSearchParams(location.hash.slice(1));
const query = new URLSearchParams(location.search);

export const initData = launch.get("tgWebAppData") ?? "";
export const firstToken =
  query.get("table") ??
  new URLSearchParams(initData).get("start_param") ??
  query.get("tgWebAppStartParam");
/** Fires `visibility`, `raise` and `back`. */
export const client = Object.assign(new EventTarget(), { visible: !document.hidden });
let minimised = false;
let wentOut = false;
let mayWrite = !!parsed(new URLSearchParams(initData).get("user")).allows_write_to_pm;

/** A minimised Mini App is not a hidden page, so both are heeded. */
function noteVisibility() {
  const visible = !(minimised || document.hidden);
  const raised = visible && !client.visible;
  client.visible = visible;
  client.dispatchEvent(new Event("visibility"));
  if (!raised) return;
  // Back from a replay opened here, the person expects the screen that they left.
  if (!wentOut) client.dispatchEvent(new Event("raise"));
  wentOut = false;
}

/** @param {string} eventType @param {object} [eventData] */
function tell(eventType, eventData = {}) {
  if (host.TelegramWebviewProxy)
    host.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
}

/** @param {"light" | "medium" | "success" | "warning" | "error"} kind */
export function buzz(kind) {
  const impact = kind === "light" || kind === "medium";
  const how = impact
    ? { type: "impact", impact_style: kind }
    : { type: "notification", notification_type: kind };
  tell("web_app_trigger_haptic_feedback", how);
}

/** Asks once for the bot's right to write to the person, unless it has that. */
export function askToWrite() {
  if (!mayWrite) tell("web_app_request_write_access");
  mayWrite = true;
}

/** @param {boolean} visible */
export const showBackButton = (visible) =>
  tell("web_app_setup_back_button", { is_visible: visible });

/** A phone's app opens no window by itself, and any app opens its own links. @param {MouseEvent} click */
export function openOutside(click) {
  const link = /** @type {HTMLAnchorElement} */ (click.currentTarget);
  const own = link.hostname === "t.me";
  wentOut = !own;
  if (!(host.TelegramWebviewProxy || (own && parent !== window))) return;
  click.preventDefault();
  if (own) tell("web_app_open_tg_link", { path_full: link.pathname + link.search });
  else tell("web_app_open_link", { url: link.href });
}

/** @param {{bg_color?: string}} [theme] */
function wear(theme) {
  const colour = theme?.bg_color ?? "";
  if (!/^#[0-9a-f]{6}$/i.test(colour)) return;
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  setTheme(0.3 * red + 0.59 * green + 0.11 * blue < 128);
  document.documentElement.style.setProperty("--paper", colour);
}

/** In full screen, the phone's edges and the app's own controls lie over the page. @param {string} area @param {Record<string, unknown>} insets */
function keepClear(area, insets) {
  for (const side of ["top", "right", "bottom", "left"])
    document.documentElement.style.setProperty(
      `--${area}-${side}`,
      `${Number(insets[side]) || 0}px`,
    );
}

/** @param {string} kind @param {{theme_params?: object, is_visible?: boolean}} [data] */
function receiveEvent(kind, data) {
  if (kind === "theme_changed") wear(data?.theme_params);
  if (kind === "visibility_changed") {
    minimised = data?.is_visible === false;
    noteVisibility();
  }
  if (kind === "safe_area_changed") keepClear("phone", data ?? {});
  if (kind === "content_safe_area_changed") keepClear("app", data ?? {});
  if (kind === "back_button_pressed") client.dispatchEvent(new Event("back"));
  if (kind === "reload_iframe") {
    tell("iframe_will_reload");
    location.reload();
  }
}

/** @param {unknown} text */
function parsed(text) {
  try {
    return JSON.parse(String(text)) ?? {};
  } catch {
    return {};
  }
}

Object.assign(window, {
  Telegram: { WebView: { receiveEvent } },
  TelegramGameProxy: { receiveEvent },
});
addEventListener("message", ({ source, data }) => {
  const { eventType, eventData } = parsed(data);
  if (source === parent) receiveEvent(eventType, eventData);
});
document.addEventListener("visibilitychange", noteVisibility);
addEventListener("pointerdown", () => {
  wentOut = false;
});
wear(parsed(launch.get("tgWebAppThemeParams")));
tell("iframe_ready", { reload_supported: true });
tell("web_app_expand");
tell("web_app_request_safe_area");
tell("web_app_request_content_safe_area");
tell("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
tell("web_app_ready");

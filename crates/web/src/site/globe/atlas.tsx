// A map that pans and zooms, with labelled pins on it.

import "leaflet/dist/leaflet.css";
import "./globe.css";
import * as L from "leaflet";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { prefersStill } from "../../ui/screen";
import type { Land, Point } from "./land";
import { countryPage } from "./paths";

export interface Pin {
  at: Point;
  kind: "country" | "city" | "town" | "buddy" | "meeting" | "business" | "you";
  label: string;
  /** Where it leads, or what it does. */
  to?: string | (() => void);
  isBusy?: boolean;
}

interface Props {
  label: string;
  /** The first keep their labels where there is no room for all. */
  pins: Pin[];
  options?: L.MapOptions;
  /** Once, when it is made. */
  draw(map: L.Map): void;
  credit?: string;
  children?: ComponentChildren;
}

function markerOf({ at, kind, label, to, isBusy }: Pin): L.Marker {
  const html = document.createElement(typeof to === "string" ? "a" : to ? "button" : "span");
  html.className = `pin ${kind} ${isBusy ? "busy" : ""}`;
  html.append(Object.assign(document.createElement("span"), { textContent: label }));
  if (typeof to === "string") html.setAttribute("href", to);
  else if (to) html.addEventListener("click", to);
  if (to) L.DomEvent.disableClickPropagation(html);
  return L.marker(at, {
    icon: L.divIcon({ html, className: "", iconSize: [0, 0] }),
    keyboard: false,
    interactive: false,
  });
}

/** A label that has no room on the right of its dot goes on the left, or else waits for a closer view. */
function declutter(markers: L.Marker[], frame: DOMRect): void {
  const pins = markers.flatMap((marker) => marker.getElement()?.firstElementChild ?? []);
  const boxesOn = (isLeft: boolean) => {
    for (const pin of pins) pin.classList.toggle("left", isLeft);
    return pins.map((pin) => (pin.firstElementChild ?? pin).getBoundingClientRect());
  };
  const [rights, lefts, kept] = [boxesOn(false), boxesOn(true), [] as DOMRect[]];
  const isFree = (box: DOMRect) =>
    kept.every(
      (other) =>
        box.left >= other.right ||
        other.left >= box.right ||
        box.top >= other.bottom ||
        other.top >= box.bottom,
    );
  for (const [index, pin] of pins.entries()) {
    const free = [rights[index], lefts[index]].filter((box) => box && isFree(box));
    const box = free.find((own) => own && own.right <= frame.right) ?? free[0];
    pin.classList.toggle("left", box === lefts[index]);
    pin.classList.toggle("crowded", !box);
    if (box) kept.push(box);
  }
}

/** A click on a country leads to its page. */
export function drawLands(map: L.Map, lands: Land[], classOf: (code: string) => string): void {
  for (const { code, parts } of lands) {
    const shape = L.polygon(parts, { className: `land ${classOf(code)}`, smoothFactor: 0.6 }).addTo(map);
    if (code && location.pathname !== countryPage(code))
      shape.on("click", () => location.assign(countryPage(code)));
  }
}

export function Atlas({ label, pins, options, draw, credit, children }: Props) {
  const [element, made] = [useRef<HTMLDivElement>(null), useRef<L.Map>(null)];
  useLayoutEffect(() => {
    if (!element.current) return;
    const zoomAnimation = !prefersStill.peek();
    const map = L.map(element.current, {
      attributionControl: false,
      zoomSnap: 0.25,
      zoomAnimation,
      ...options,
    });
    draw(map);
    made.current = map;
    return () => void map.remove();
  }, []);
  useLayoutEffect(() => {
    const map = made.current;
    if (!map) return;
    const markers = pins.map((pin, index) => markerOf(pin).setZIndexOffset(-1000 * index));
    const [layer, tidy] = [
      L.layerGroup(markers).addTo(map),
      () => declutter(markers, map.getContainer().getBoundingClientRect()),
    ];
    map.on("zoomend", tidy);
    tidy();
    void document.fonts.ready.then(tidy);
    return () => void map.off("zoomend", tidy).removeLayer(layer);
  }, [JSON.stringify(pins)]);
  return (
    <figure class="card atlas" aria-label={label}>
      <div ref={element} />
      {children}
      <figcaption class="muted">
        {credit && `${credit} · `}Made with <a href="https://www.naturalearthdata.com">Natural Earth</a>.
        Cities from <a href="https://www.geonames.org">GeoNames</a>, under{" "}
        <a href="https://creativecommons.org/licenses/by/4.0/">CC BY 4.0</a>.
      </figcaption>
    </figure>
  );
}

import { onBeforeUnmount, onMounted, shallowRef, type Ref } from 'vue';

export interface Size {
  readonly width: number;
  readonly height: number;
  /** The text size, relative to the normal 13 pixels. */
  readonly uiScale: number;
}

/** An element's size in CSS pixels: zero while it is hidden. */
export function useSize(element: Readonly<Ref<HTMLElement | null>>): Readonly<Ref<Size>> {
  const size = shallowRef<Size>({ width: 0, height: 0, uiScale: 1 });
  const observer = new ResizeObserver(([{ contentRect, target }]) => {
    size.value = {
      width: contentRect.width,
      height: contentRect.height,
      uiScale: parseFloat(getComputedStyle(target).fontSize) / 13,
    };
  });
  onMounted(() => element.value && observer.observe(element.value));
  onBeforeUnmount(() => observer.disconnect());
  return size;
}

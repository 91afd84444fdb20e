import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import { clamp } from '../../app/collections';
import type { AutoContours } from '../../app/engines/auto-contour';
import { axesOf, boxCentre, boxOf, nearestIndex, type Box } from '../../app/imaging/grid';
import { vector, type Vec3 } from '../../app/imaging/vector';
import type { Point } from '../../app/structures/loop';
import { PLANES, cameraOn, inPlane, type Camera, type PlaneName, type ViewName } from '../viewer/planes';
import { usePatient } from './patient';

const SPAN_MM = { least: 15, most: 4000 };

const forEachPlane = <T>(value: (plane: PlaneName) => T): Record<PlaneName, T> => ({
  axial: value('axial'),
  sagittal: value('sagittal'),
  coronal: value('coronal'),
});

/** Where the views look. */
export const useView = defineStore('view', () => {
  const patient = usePatient();
  /** The voxel in which the three planes meet. */
  const indices = shallowRef<Vec3>([0, 0, 0]);
  const cameras = shallowRef(forEachPlane((): Camera => ({ centre: [0, 0], spanMm: [1, 1] })));
  const previousSlice = ref(0);
  const active = ref<ViewName>('axial');
  const maximised = ref<ViewName>();
  const isPeeking = ref(false);
  /** From the latest run of the forest engine. */
  const fields = shallowRef<AutoContours['fields']>({});
  const hasFields = computed(() => Object.keys(fields.value).length > 0);
  const showsFields = ref(false);

  const slice = computed(() => indices.value[2]);
  const cursor = computed(() => vector((a) => axesOf(patient.grid)[a][indices.value[a]]));

  function goTo(axis: number, index: number): void {
    const held = clamp(index, 0, axesOf(patient.grid)[axis].length - 1);
    if (held === indices.value[axis]) return;
    if (axis === 2) previousSlice.value = slice.value;
    indices.value = vector((a) => (a === axis ? held : indices.value[a]));
  }

  function step(plane: PlaneName, count: number): void {
    const { through } = PLANES[plane];
    goTo(through, indices.value[through] + count);
  }

  function locate(point: Vec3): void {
    axesOf(patient.grid).forEach((axis, a) => goTo(a, nearestIndex(axis, point[a])));
  }

  function aim(plane: PlaneName, changes: Partial<Camera>): void {
    cameras.value = { ...cameras.value, [plane]: { ...cameras.value[plane], ...changes } };
  }

  function centreOn(point: Vec3): void {
    locate(point);
    cameras.value = forEachPlane((plane) => ({ ...cameras.value[plane], centre: inPlane(plane, point) }));
  }

  /** `anchor` stays where it is on screen. */
  function zoom(plane: PlaneName, factor: number, anchor: Point = cameras.value[plane].centre): void {
    const { centre, spanMm } = cameras.value[plane];
    const widestMm = Math.max(...spanMm);
    const scale = clamp(widestMm / factor, SPAN_MM.least, SPAN_MM.most) / widestMm;
    aim(plane, {
      centre: [anchor[0] + (centre[0] - anchor[0]) * scale, anchor[1] + (centre[1] - anchor[1]) * scale],
      spanMm: [spanMm[0] * scale, spanMm[1] * scale],
    });
  }

  function frame(box: Box = boxOf(patient.grid)): void {
    cameras.value = forEachPlane((plane) => cameraOn(plane, box));
  }

  function toggleMaximised(name: ViewName = active.value): void {
    maximised.value = maximised.value ? undefined : name;
  }

  function reset(): void {
    maximised.value = undefined;
    fields.value = {};
    frame();
    locate(boxCentre(boxOf(patient.grid)));
  }

  return {
    indices,
    cameras,
    previousSlice,
    active,
    maximised,
    isPeeking,
    fields,
    hasFields,
    showsFields,
    slice,
    cursor,
    goTo,
    step,
    locate,
    aim,
    centreOn,
    zoom,
    frame,
    toggleMaximised,
    reset,
  };
});

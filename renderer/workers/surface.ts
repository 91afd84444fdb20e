import vtkDataArray from '@kitware/vtk.js/Common/Core/DataArray';
import vtkImageData from '@kitware/vtk.js/Common/DataModel/ImageData';
import vtkImageMarchingCubes from '@kitware/vtk.js/Filters/General/ImageMarchingCubes';
import { axesOf, cellWidth, type Grid } from '../../app/imaging/grid';
import { depthVolume } from '../../app/structures/depth-volume';
import type { Slices } from '../../app/structures/structure';

export interface Surface {
  readonly points: Float32Array;
  readonly normals: Float32Array;
  /** Three points for each triangle. */
  readonly corners: Uint32Array;
}

export function surfaceOf(slices: Slices, scanGrid: Grid): Surface | undefined {
  const volume = depthVolume(slices, scanGrid);
  if (!volume) return undefined;
  const axes = axesOf(volume.grid);
  const image = vtkImageData.newInstance({
    origin: axes.map((axis) => axis[0]),
    spacing: axes.map((axis) => cellWidth(axis)),
  });
  image.setDimensions(axes[0].length, axes[1].length, axes[2].length);
  image.getPointData().setScalars(vtkDataArray.newInstance({ values: volume.data }));
  const filter = vtkImageMarchingCubes.newInstance({ contourValue: 0, computeNormals: true, mergePoints: true });
  filter.setInputData(image);
  const mesh = filter.getOutputData();
  return {
    points: mesh.getPoints().getData() as Float32Array,
    normals: mesh.getPointData().getNormals().getData() as Float32Array,
    // vtk.js puts each cell's size before its points.
    corners: (mesh.getPolys().getData() as Uint32Array).filter((_, i) => i % 4 > 0),
  };
}

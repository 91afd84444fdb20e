import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { settingsSchema } from '../../app/contract/settings';
import { manifestSchema } from '../../app/engines/curve/manifest';
import { pairNifti } from '../../app/training/nifti-pairs';
import { mappingSchema, matchOrgans } from '../../app/training/roi-mapping';

const match = (names, mapping = {}) => matchOrgans(names, mappingSchema.parse(mapping));

describe('ROI names', () => {
  it('match by synonym, and a near miss beside a match raises no question', () => {
    expect(match(['Vescica', 'Bladder_DL', 'L.femur', 'PTV'])).toEqual({
      found: { Bladder: 'Vescica', Femur_Head_L: 'L.femur' },
      unsure: {},
    });
  });

  it('are asked about where they only resemble an organ, or two fit equally', () => {
    expect(match(['Bladder_DL', 'Pros', 'Prostata'])).toEqual({
      found: {},
      unsure: { Bladder: ['Bladder_DL'], Prostate: ['Pros', 'Prostata'] },
    });
  });

  it('follow a mapping first, whatever their case', () => {
    const mapping = { Bladder: ['none', 'blase '], Rectum: [], ignore: 'Prostate' };
    expect(match(['Bladder', 'BLASE', 'Rectum_DL', 'Prostate'], mapping)).toEqual({
      found: { Bladder: 'BLASE' },
      unsure: {},
    });
  });
});

it.each([
  [['a/ct.nii.gz', 'a/labels.nii.gz'], { ct: 'a/ct.nii.gz', labels: 'a/labels.nii.gz' }],
  [
    ['imagesTr/p_7_0000.nii.gz', 'labelsTr/p_7.nii.gz'],
    { ct: 'imagesTr/p_7_0000.nii.gz', labels: 'labelsTr/p_7.nii.gz' },
  ],
  [['p1.nii', 'p1_seg.nii'], { ct: 'p1.nii', labels: 'p1_seg.nii' }],
  [
    ['s1/ct.nii.gz', 's1/segmentations/prostate.nii.gz'],
    { ct: 's1/ct.nii.gz', masks: ['s1/segmentations/prostate.nii.gz'] },
  ],
  [['ct.nii.gz', 'Bladder.nii.gz'], { ct: 'ct.nii.gz', masks: ['Bladder.nii.gz'] }],
])('NIfTI files pair up: %j', (paths, pair) => {
  expect(pairNifti([...paths, 'other/lone/ct.nii.gz'])).toMatchObject({
    pairs: [pair],
    unpaired: ['other/lone/ct.nii.gz'],
  });
});

describe('what format 1 stored opens whole', () => {
  it('a model manifest', () => {
    const stored = JSON.parse(readFileSync('tests/fixtures/curve-manifest-1.json', 'utf8'));
    expect(manifestSchema.parse(stored)).toEqual(stored);
  });

  it('settings, with the node off', () => {
    const stored = { formatVersion: 1, engine: 'curve', fills: true, brushDiameterMm: 7 };
    expect(settingsSchema.parse(stored)).toMatchObject({
      ...stored,
      model: '',
      network: { listens: false, watchedFolder: '' },
    });
  });
});

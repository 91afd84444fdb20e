import { SAFE_NAME_LENGTH } from './names';
import { standardNameOf } from './organs';

/** The pelvic part of AAPM TG-263's nomenclature. */
export const TG263_NAMES = `Bag_Bowel Bladder Bladder_Wall Body Bone_Ilium_L Bone_Ilium_R Bone_Pelvic Bowel Bowel_Large
  Bowel_Small Canal_Anal CaudaEquina Colon Colon_Sigmoid CTV External Femur_Head_L Femur_Head_R Femur_L Femur_R
  Femur_Neck_L Femur_Neck_R Femurs Genitals GTV ITV LN_Pelvic_L LN_Pelvic_R PenileBulb Penis Prostate ProstateBed PTV
  PubicSymphys Rectal_Wall Rectum SacralPlex Sacrum SeminalVes SeminalVes_Dist SeminalVes_Prox Skin Spc_Bowel Testis_L
  Testis_R Ureter_L Ureter_R Urethra Urethra_Prostatc Uterus Vagina`.split(/\s+/);

const TARGET = /^(GTV|CTV|ITV|IGTV|ICTV|PTV!?)(n|p|sb|par|v|vas)?\d*(_[\w.]+)?(-\d\d)?$/;

const squeezed = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

export interface NameAdvice {
  readonly problem: string;
  readonly suggestion?: string;
}

/** Nothing for a TG-263 name. A name may add a note after ^, and one that starts with z or _ is not for dose evaluation. */
export function adviceOn(name: string): NameAdvice | undefined {
  const root = name.split('^')[0];
  const bare = root.replace(/(_PRV\d*|~)$/, '');
  const isStandard = TG263_NAMES.includes(bare) || TARGET.test(root) || /^[z_]\S*$/.test(root);
  if (isStandard)
    return name.length > SAFE_NAME_LENGTH ? { problem: `Longer than ${SAFE_NAME_LENGTH} characters` } : undefined;
  const suggestion =
    standardNameOf(root) ??
    TG263_NAMES.find((standard) => squeezed(standard) === squeezed(root)) ??
    (squeezed(root).startsWith('seminalves') ? 'SeminalVes' : undefined);
  return { problem: 'Not a pelvic TG-263 name', suggestion };
}

/** The interpreted type that a new structure's name implies. */
export function typeImpliedBy(name: string): string {
  if (standardNameOf(name) === 'External') return 'EXTERNAL';
  const target = /^I?(GTV|CTV|PTV|ITV)/.exec(name)?.[1];
  if (target) return target === 'ITV' ? 'CTV' : target;
  return /^[z_]/.test(name) ? 'CONTROL' : 'ORGAN';
}

import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import type { Patient } from '../../app/training/forest/patient';
import { writeFiles } from '../files/output';

export const writePatient = (path: string, patient: Patient): void =>
  writeFiles([[path, serialize(patient)]], { isPrivate: true });

export const readPatient = (path: string): Patient => deserialize(readFileSync(path)) as Patient;

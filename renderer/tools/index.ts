import { brush } from './brush';
import { deform } from './deform';
import { move } from './move';
import { pen } from './pen';
import { ruler } from './ruler';
import { select } from './select';
import type { Tool, ToolName } from './tool';

export const TOOLS: Record<ToolName, Tool> = { select, brush, pen, deform, move, ruler };

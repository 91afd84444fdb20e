import { expose } from 'comlink';
import { SurfaceScene } from './surface-scene';

expose(SurfaceScene);

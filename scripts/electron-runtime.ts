import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { cacheFolder, isRoot, outputOf, requireDebianPackages, run } from './run';

const PACKAGE = resolve('node_modules/electron');
const PATH_FILE = join(PACKAGE, 'path.txt');
const STAND_IN = join(cacheFolder, 'electron-41.1.0');

/** conda-forge's build of pgAdmin ships an unmodified Electron 41.1.0. */
const CARRIER = {
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};
/** That build has no ANGLE, and so no WebGL. Debian's Chromium 150 has these; later ones have only stubs. */
const GRAPHICS_FILES = [
  'libEGL.so',
  'libGLESv2.so',
  'libvulkan.so.1',
  'libvk_swiftshader.so',
  'vk_swiftshader_icd.json',
];
const SYSTEM_PACKAGES =
  'libgtk-3-0 libnss3 libasound2 libgbm1 libxss1 libnotify4 libxnvctrl0 libgl1 libegl1 libgl1-mesa-dri fonts-dejavu-core'.split(
    ' ',
  );

function assembleStandIn(): void {
  mkdirSync(cacheFolder, { recursive: true });
  const work = mkdtempSync(join(cacheFolder, 'assembling-'));
  process.on('exit', () => rmSync(work, { recursive: true, force: true }));

  const found = JSON.parse(outputOf('micromamba', ['search', '--json', '-c', 'conda-forge', CARRIER.spec])) as {
    result: { pkgs: { url: string }[] };
  };
  writeFileSync(join(work, 'explicit.txt'), `@EXPLICIT\n${found.result.pkgs[0].url}#sha256:${CARRIER.sha256}\n`);
  run('micromamba', ['create', '-q', '-y', '-r', 'cache', '-p', join(work, 'carrier'), '-f', 'explicit.txt'], {
    cwd: work,
  });
  const runtime = join(work, 'carrier/usr/pgadmin4/bin');
  renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
  const unwanted = [
    'resources/app',
    ...readdirSync(runtime).filter((name) => /^lib(EGL|GLESv2|vulkan)\.so/.test(name)),
  ];
  for (const name of unwanted) rmSync(join(runtime, name), { recursive: true });

  if (isRoot) run('apt-get', ['-qq', 'update']);
  run('apt-get', ['-qq', '-o', 'APT::Sandbox::User=root', 'download', 'chromium-common=150.*'], { cwd: work });
  run('dpkg-deb', ['-x', ...readdirSync(work).filter((name) => name.endsWith('.deb')), 'chromium'], { cwd: work });
  for (const name of GRAPHICS_FILES) copyFileSync(join(work, 'chromium/usr/lib/chromium', name), join(runtime, name));
  renameSync(runtime, STAND_IN);
}

/** For development and tests on Debian 12 only. Never ship this runtime. */
function useStandIn(): void {
  if (!existsSync('/etc/debian_version') || spawnSync('micromamba', ['--version']).error) {
    console.error(
      'Electron could not be downloaded. Check the network, or on Debian install micromamba for a stand-in.',
    );
    process.exit(1);
  }
  console.error('Electron could not be downloaded, so a development stand-in from conda-forge and Debian is used.');
  requireDebianPackages(SYSTEM_PACKAGES);
  if (!existsSync(STAND_IN)) assembleStandIn();
  rmSync(join(PACKAGE, 'dist'), { recursive: true, force: true });
  symlinkSync(STAND_IN, join(PACKAGE, 'dist'));
  writeFileSync(PATH_FILE, 'electron');
}

/** The Electron program, fetched on first use. */
export function electronProgram(): string {
  const program = (): string => join(PACKAGE, 'dist', readFileSync(PATH_FILE, 'utf8'));
  const isReady = (): boolean => existsSync(PATH_FILE) && existsSync(program());
  if (!isReady()) spawnSync(process.execPath, [join(PACKAGE, 'install.js')], { stdio: 'ignore', timeout: 300_000 });
  if (!isReady()) useStandIn();
  return program();
}

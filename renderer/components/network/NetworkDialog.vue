<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { reactive, ref } from 'vue';
import * as z from 'zod';
import { networkSchema, type Destination } from '../../../app/contract/network';
import { messageOf } from '../../../app/errors';
import { request } from '../../bridge';
import { useDialog } from '../../stores/dialog';
import { useSettings } from '../../stores/settings';
import { useWorklist } from '../../stores/worklist';
import ModalDialog from '../dialogs/ModalDialog.vue';

const [dialog, settings, worklist] = [useDialog(), useSettings(), useWorklist()];
const draft = reactive(structuredClone(settings.current.network));
const outcome = ref<{ text: string; isGood: boolean }>();

async function showing(work: () => Promise<string> | string): Promise<void> {
  try {
    outcome.value = { text: await work(), isGood: true };
  } catch (error) {
    outcome.value = { text: error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error), isGood: false };
  }
}

const parsed = (): z.infer<typeof networkSchema> =>
  networkSchema.parse({
    ...draft,
    callers: draft.callers.map(({ aeTitle, address }) => ({ aeTitle, address: address?.trim() || undefined })),
  });

function apply(): string {
  const network = parsed();
  if (network.listens && network.callers.length === 0) throw new Error('List a caller, or nothing can be received.');
  if (new Set(network.destinations.map(({ name }) => name)).size < network.destinations.length)
    throw new Error('Two destinations have the same name. Rename one.');
  settings.change({ network });
  return 'Applied.';
}

async function echo(index: number): Promise<string> {
  const { aeTitle, destinations } = parsed();
  const destination: Destination = destinations[index];
  await request('echo', { aeTitle, destination });
  return `${destination.name} answers.`;
}

async function chooseFolder(): Promise<void> {
  draft.watchedFolder = (await request('choosePath', { kind: 'watched' })) ?? draft.watchedFolder;
}
</script>

<template>
  <ModalDialog title="DICOM node" @close="dialog.page = undefined">
    <h2>Receiving CT</h2>
    <div class="row">
      <label class="row grow"><input v-model="draft.listens" type="checkbox" />Listen for C-STORE</label>
      <label class="row">Our AE title<input v-model="draft.aeTitle" type="text" maxlength="16" /></label>
      <label class="row">Address<input v-model="draft.address" type="text" /></label>
      <label class="row">Port<input v-model.number="draft.port" type="number" /></label>
    </div>
    <div v-for="(caller, index) in draft.callers" :key="index" class="row">
      <input
        v-model="caller.aeTitle"
        type="text"
        maxlength="16"
        aria-label="Caller's AE title"
        placeholder="AE title"
      />
      <input v-model="caller.address" type="text" aria-label="Caller's address" placeholder="Any address" />
      <button class="icon" aria-label="Remove the caller" @click="draft.callers.splice(index, 1)"><X /></button>
    </div>
    <div class="row">
      <button @click="draft.callers.push({ aeTitle: '' })"><Plus />Add a caller</button>
      <span class="grow muted">Only listed callers are accepted.</span>
      <label class="row">Complete after<input v-model.number="draft.quietSeconds" type="number" />quiet seconds</label>
    </div>
    <div class="row">
      <label class="row grow"
        >Watched folder<input v-model="draft.watchedFolder" class="grow" type="text" placeholder="None"
      /></label>
      <button @click="chooseFolder">Choose…</button>
    </div>
    <h2>Sending RTSTRUCT</h2>
    <div v-for="(destination, index) in draft.destinations" :key="index" class="row">
      <input v-model="destination.name" class="grow" type="text" aria-label="Destination's name" placeholder="Name" />
      <input
        v-model="destination.aeTitle"
        type="text"
        maxlength="16"
        aria-label="Destination's AE title"
        placeholder="AE title"
      />
      <input v-model="destination.host" type="text" aria-label="Destination's host" placeholder="Host" />
      <input v-model.number="destination.port" type="number" aria-label="Destination's port" />
      <button @click="showing(() => echo(index))">Test</button>
      <button class="icon" aria-label="Remove the destination" @click="draft.destinations.splice(index, 1)">
        <X />
      </button>
    </div>
    <div class="row">
      <button @click="draft.destinations.push({ name: '', aeTitle: '', host: '', port: 104 })">
        <Plus />Add a destination
      </button>
    </div>
    <ul v-if="worklist.network.log.length > 0" class="log muted" aria-label="The node's log">
      <li v-for="(line, index) in worklist.network.log" :key="index">{{ line }}</li>
    </ul>
    <div class="row">
      <p class="grow outcome" :class="outcome?.isGood ? 'success' : 'danger'" role="status">{{ outcome?.text }}</p>
      <button @click="dialog.page = undefined">Close</button>
      <button class="primary" @click="showing(apply)">Apply</button>
    </div>
  </ModalDialog>
</template>

<style scoped>
label {
  white-space: nowrap;
}
h2 {
  margin-top: 0.5rem;
}
input[type='text'] {
  width: 10rem;
}
input[type='number'] {
  width: 6rem;
}
.log,
.outcome {
  max-width: 56rem;
  max-height: 9rem;
  overflow-y: auto;
  white-space: pre-line;
  user-select: text;
}
</style>

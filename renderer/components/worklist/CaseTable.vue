<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { computed, ref, watch } from 'vue';
import { STATE_NAMES, type WorklistRow } from '../../../app/cases/entry';
import { plural } from '../../../app/collections';
import { localTime } from '../../../app/review/approval';
import { formatDate, formatPersonName } from '../../format';
import { openStored } from '../../workflows/open-case';
import { deleteCase } from '../../workflows/worklist';

const PAGE = 100;

const { rows } = defineProps<{ rows: readonly WorklistRow[] }>();
const [search, shownCount] = [ref(''), ref(PAGE)];

const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
const stateText = ({ state, isExported }: WorklistRow): string =>
  STATE_NAMES[state] + (isExported && state !== 'late' ? ', exported' : '');
const texts = computed(() =>
  rows.map((row) =>
    folded(
      [row.patientName, row.patientId, row.studyDate, formatDate(row.studyDate), row.description, stateText(row)].join(
        ' ',
      ),
    ),
  ),
);
const matches = computed(() => {
  const words = folded(search.value)
    .split(/[\s,]+/)
    .filter(Boolean);
  return words.length === 0 ? rows : rows.filter((_, i) => words.every((word) => texts.value[i].includes(word)));
});

watch(search, () => (shownCount.value = PAGE));
</script>

<template>
  <section class="column">
    <div class="row">
      <input
        v-model="search"
        class="grow"
        type="text"
        aria-label="Search the cases"
        placeholder="Search by name, ID, date or state"
      />
      <span class="muted" role="status">{{ plural(matches.length, 'case') }}</span>
    </div>
    <div class="scroller">
      <table aria-label="Cases">
        <thead>
          <tr>
            <th v-for="heading in ['Patient', 'ID', 'CT', 'Slices', 'State', 'Changed', '']" :key="heading">
              {{ heading }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr
            v-for="row in matches.slice(0, shownCount)"
            :key="row.id"
            :class="{ openable: row.canOpen }"
            @click="row.canOpen && openStored(row.id)"
          >
            <td>
              <button class="name" :disabled="!row.canOpen">
                {{ formatPersonName(row.patientName) || 'No name' }}
              </button>
            </td>
            <td>{{ row.patientId }}</td>
            <td>
              {{ formatDate(row.studyDate) }} <span class="muted">{{ row.description }}</span>
            </td>
            <td>{{ row.slices }}</td>
            <td>
              <span :class="`is-${row.state}`">{{ stateText(row) }}</span>
              <div v-if="row.remark" class="muted remark clipped" :title="row.remark">{{ row.remark }}</div>
            </td>
            <td class="muted">{{ localTime(row.updatedAt) }}</td>
            <td>
              <button class="icon" aria-label="Delete" title="Delete" @click.stop="deleteCase(row)"><Trash2 /></button>
            </td>
          </tr>
        </tbody>
      </table>
      <button v-if="matches.length > shownCount" @click="shownCount += 5 * PAGE">Show more</button>
    </div>
  </section>
</template>

<style scoped>
section {
  flex: 1;
  min-height: 0;
}
.scroller {
  overflow-y: auto;
}
table {
  width: 100%;
}
td {
  overflow-wrap: anywhere;
}
.openable {
  cursor: pointer;
}
.openable:hover {
  background: var(--raised);
}
button.name,
button.name:hover:enabled {
  padding: 0;
  font-weight: 600;
  text-align: left;
  white-space: normal;
  background: none;
}
.remark {
  max-width: 26rem;
}
.is-approved {
  color: var(--success);
}
.is-unreviewed {
  color: var(--accent);
}
.is-late,
.is-incomplete,
.is-unreadable {
  color: var(--warning);
}
</style>

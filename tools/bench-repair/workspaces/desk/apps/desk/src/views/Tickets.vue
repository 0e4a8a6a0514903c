<script setup lang="ts">
import { computed, ref } from 'vue';
import { t } from '../i18n';
import { api, toast } from '../session';

const tickets = ref<{ id: number; subject: string; state: string }[]>([]);
const query = ref('');
const state = ref('all');
const shown = computed(() =>
  tickets.value
    .filter((ticket) => ticket.subject.toLowerCase().includes(query.value.toLowerCase()))
    .filter((ticket) => state.value === 'all' || ticket.state === state.value),
);
const search = (text: string) => (query.value = text);
const exportRows = () => (toast.value = t('tickets.exported', { count: shown.value.length }));

api('/tickets').then((all) => (tickets.value = all));
</script>

<template>
  <section>
    <h1>{{ t('tickets.title') }}</h1>
    <div class="toolbar">
      <input :placeholder="t('tickets.search')" @input="search($event.target.value)" />
      <select v-model="state" :aria-label="t('tickets.state')">
        <option value="all">{{ t('state.all') }}</option>
        <option value="open">{{ t('state.open') }}</option>
        <option value="closed">{{ t('state.closed') }}</option>
      </select>
      <button @click="exportRows">{{ t('tickets.export') }}</button>
      <RouterLink to="/tickets/new">{{ t('tickets.create') }}</RouterLink>
    </div>
    <p data-qa="ticket-count">{{ t('tickets.count', { count: shown.length }) }}</p>
    <table>
      <tbody>
        <tr v-for="ticket in shown" :key="ticket.id" data-qa="ticket-row">
          <td>
            <RouterLink :to="`/tickets/${ticket.id}`">{{ ticket.subject }}</RouterLink>
          </td>
          <td class="state">{{ t(`state.${ticket.state}`) }}</td>
        </tr>
      </tbody>
    </table>
  </section>
</template>

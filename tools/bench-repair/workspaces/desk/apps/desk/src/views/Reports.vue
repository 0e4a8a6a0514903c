<script setup lang="ts">
import { ref } from 'vue';
import { t } from '../i18n';
import { api } from '../session';

const report = ref({ open: 0, hours: 0 });

api('/report').then((figures) => (report.value = figures));
</script>

<template>
  <section id="report">
    <h1>{{ t('reports.title') }}</h1>
    <dl>
      <dt>{{ t('reports.open') }}</dt>
      <dd data-qa="open-count">{{ report.open }}</dd>
      <dt>{{ t('reports.hours') }}</dt>
      <dd data-qa="hours">{{ report.hours }} h</dd>
    </dl>
  </section>
</template>

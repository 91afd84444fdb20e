import { createPinia } from 'pinia';
import { createApp, type Component } from 'vue';
import App from './App.vue';
import { useStatus } from './stores/status';
import './style.css';

const app = createApp(App as Component).use(createPinia());
app.config.errorHandler = (error) => {
  console.error(error);
  useStatus().fail(error);
};
app.mount('#app');

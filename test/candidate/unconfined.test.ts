import { deliveryScenarios } from './delivery-scenarios.ts';

deliveryScenarios('none');

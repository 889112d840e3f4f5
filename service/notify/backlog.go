package notify

import (
	"seckill/domain"
	"seckill/repository"
)

// OldestEvents measures the lag of the jobs that turn events into mails and deliveries. It maps each job's name to
// the time of the oldest event that it has yet to read, or to 0.
func OldestEvents(read repository.Reader) (map[string]domain.Time, error) {
	readers := map[string][]repository.Subscription{queueCallsJob: nil}
	for _, subscriber := range mailSubscriptions() {
		readers[subscriber.job] = []repository.Subscription{subscriber.Subscription}
	}
	webhooks, err := enabledWebhooks(read)
	if err != nil {
		return nil, err
	}
	for _, webhook := range webhooks {
		readers[queueCallsJob] = append(readers[queueCallsJob], repository.Subscription{Reader: readerOf(webhook.ID)})
	}

	oldest := map[string]domain.Time{}
	for name, subscriptions := range readers {
		oldest[name] = 0
		for _, subscription := range subscriptions {
			sales, err := read.Unread(subscription)
			if err != nil {
				return nil, err
			}
			for _, sale := range sales {
				if sale.IsWanted && (oldest[name] == 0 || sale.Since < oldest[name]) {
					oldest[name] = sale.Since
				}
			}
		}
	}
	return oldest, nil
}

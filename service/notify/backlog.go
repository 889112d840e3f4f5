package notify

import (
	"seckill/domain"
	"seckill/repository"
)

// OldestEvents returns, by the name of each job that queues messages, the time of the oldest event that it has yet to read, or 0.
func OldestEvents(read repository.Reader) (map[string]domain.Time, error) {
	readers := map[string][]repository.Subscription{queueCallsJob: nil}
	for _, stream := range mailStreams() {
		readers[stream.job] = []repository.Subscription{stream.Subscription}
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

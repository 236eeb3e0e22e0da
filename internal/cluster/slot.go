package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"bottune/tuner"
)

// A slot plays one chunk at a time. It fetches only when it is free, so that no game waits
// behind another while a slot elsewhere is idle.
type slot struct {
	*workerSession
	player tuner.Player
	rest   time.Duration // how long it sat out after its last chunk
}

// maxRest is the longest that a slow slot stays away from the queue.
const maxRest = 2 * time.Second

func (s *slot) work(ctx context.Context, consumer jetstream.Consumer) error {
	for ctx.Err() == nil {
		waiting, cancel := context.WithTimeout(ctx, silence)
		message, err := consumer.Next(jetstream.FetchContext(waiting))
		cancel()
		if err == nil {
			if err := s.handle(ctx, message); err != nil {
				return err
			}
		} else if !errors.Is(err, nats.ErrTimeout) { // whether the coordinator has gone is for the heartbeat to say
			pause(ctx, retryEvery)
		}
	}
	return ctx.Err()
}

func (s *slot) handle(ctx context.Context, message jetstream.Msg) error {
	c, err := s.game.readChunk(message.Data())
	if err != nil {
		_ = message.Term() // or every worker would meet it in turn
		s.refuse(err)
		return nil
	}
	batch, wanted := s.during(ctx, c.Batch)
	if !wanted {
		_ = message.Ack()
		return nil
	}

	began := time.Now()
	release := hold(message)
	results, err := s.play(batch, c.Jobs)
	release()
	switch {
	case err == nil:
		if err := s.send(report{Chunk: c.ID, Results: results, Took: time.Since(began)}); err != nil {
			return err
		}
		s.played.Add(int64(len(c.Jobs)))
		s.rest = 0
	case batch.Err() == nil || ctx.Err() != nil:
		_ = message.Nak()
		return err
	}
	_ = message.Ack()

	// Others played these games in less time, though they began late. Such a slot does more harm
	// than good while batches are short, so it sits some out.
	if err != nil && !c.Replay {
		s.rest = min(2*max(s.rest, time.Since(began)), maxRest)
		pause(ctx, s.rest)
	}
	return nil
}

// hold keeps the queue from handing a chunk to somebody else, for as long as this process lives.
func hold(message jetstream.Msg) (release func()) {
	ctx, cancel := context.WithCancel(context.Background())
	timer := time.AfterFunc(beatEvery, func() {
		for going := true; going; going = pause(ctx, beatEvery) {
			_ = message.InProgress()
		}
	})
	return func() {
		timer.Stop()
		cancel()
	}
}

// play returns the jobs' results as JSON.
func (s *slot) play(ctx context.Context, jobs []job) ([]byte, error) {
	results := make([]tuner.Result, len(jobs))
	for i, j := range jobs {
		result, err := s.player.Play(ctx, j.unpack())
		if err != nil {
			return nil, cannotPlay(err)
		}
		if breakdown(result) != "" {
			if err := s.game.try(ctx, s.player); err != nil {
				return nil, err
			}
		}
		results[i] = fit(result, int(s.conn.MaxPayload())/len(jobs))
	}
	data, err := json.Marshal(results)
	if err != nil {
		return nil, cannotPlay(err)
	}
	return data, nil
}

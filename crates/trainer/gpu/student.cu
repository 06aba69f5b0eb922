// A network in training. The matrix products of its first small layer are in student.py.
//
// A thread owns a group of 16 neurons, GROUPS apart: eight, and the eight that they are multiplied
// by. Arrays of bytes and of 16-bit floats keep a group together; arrays of floats are in order.

const int GROUPS = WIDTH / 16;
const float SCORE_SCALE = 400;

struct alignas(16) Tail {
    // For each neuron of the first layer clipped, then for each squared.
    float second_weights[32][32];
    float second_biases[32];
    float output_weights[32];
    float first_biases[16];
    float output_bias;
    float unused[15];
};
const int TAIL_FLOATS = sizeof(Tail) / sizeof(float);

// What one sample gives for the gradient of its tail. The last three rows match a tail's.
struct TailNotes {
    float activations[32];
    float gradients[3][32];
};

INLINE int byte(const Words& words, int lane) { return words.word[lane / 4] >> lane % 4 * 8 & 255; }

INLINE int first_product(int view) { return view / 2 * HEAD_INPUTS + view % 2 * (WIDTH / 2); }

INLINE float sigmoid(float value) { return 1 / (1 + expf(-value)); }

// A thread for each view and group. Weights are stored 128 too high, so one addition serves two.
KERNEL accumulate(int threads, const u16* rows, const int* row_counts,
                  const Words* __restrict__ integers, const float* biases, Words* clipped_sums,
                  float* head_inputs) {
    EACH_THREAD(thread) {
        int view = thread / GROUPS, group = thread % GROUPS, count = row_counts[view];
        u32 totals[4][2] = {};
        _Pragma("unroll 8") for (int input = 0; input < count; input++) {
            Words weights = integers[GROUPS * rows[MOST_INPUTS * view + input] + group];
            UNROLLED for (int word = 0; word < 4; word++) {
                totals[word][0] += weights.word[word] & 0x00ff00ff;
                totals[word][1] += weights.word[word] >> 8 & 0x00ff00ff;
            }
        }
        Words clipped = {};
        UNROLLED for (int lane = 0; lane < 16; lane++) {
            int sum = u16(totals[lane / 4][lane % 2] >> (lane & 2) * 8) - 128 * count;
            sum += int(rintf(biases[lane * GROUPS + group] * SUM_ONE));
            clipped.word[lane / 4] |= u32(bounded(sum, 0, +SUM_ONE)) << lane % 4 * 8;
        }
        clipped_sums[thread] = clipped;
        UNROLLED for (int lane = 0; lane < 8; lane++) {
            int product = byte(clipped, lane) * byte(clipped, 8 + lane) >> 8;
            head_inputs[first_product(view) + lane * GROUPS + group] = product * (1.0f / BYTE_ONE);
        }
    }
}

// Fills both layers' sums, and returns the output.
INLINE float forward(const Tail& tail, const float* sums, float (&first)[16], float (&second)[32]) {
    UNROLLED for (int neuron = 0; neuron < 32; neuron++) second[neuron] = tail.second_biases[neuron];
    _Pragma("unroll 1") for (int input = 0; input < 16; input++) {
        first[input] = sums[input] + tail.first_biases[input];
        float clipped = bounded(first[input], 0.0f, 1.0f);
        float squared = min(first[input] * first[input], 1.0f);
        UNROLLED for (int neuron = 0; neuron < 32; neuron++)
            second[neuron] += clipped * tail.second_weights[input][neuron] +
                              squared * tail.second_weights[16 + input][neuron];
    }
    float output = tail.output_bias + first[15];
    UNROLLED for (int neuron = 0; neuron < 32; neuron++)
        output += bounded(second[neuron], 0.0f, 1.0f) * tail.output_weights[neuron];
    return output;
}

// A thread for each sample. `sums` has all eight output buckets.
KERNEL evaluate(int threads, const Sample* samples, const Tail* __restrict__ tails, const float* sums,
                float* values) {
    EACH_THREAD(index) {
        int bucket = output_bucket(samples[index]);
        float first[16], second[32];
        values[index] = SCORE_SCALE * forward(tails[bucket], sums + 16 * (8 * index + bucket), first, second);
    }
}

// A thread for each sample, forwards and back. `at_sums` is laid out like `sums`.
KERNEL run_tail(int threads, const Sample* samples, const Tail* __restrict__ tails, const float* sums,
                float* losses, TailNotes* all_notes, float* at_sums) {
    EACH_THREAD(index) {
        int bucket = output_bucket(samples[index]), place = 16 * (8 * index + bucket);
        const Tail& tail = tails[bucket];
        TailNotes& notes = all_notes[index];
        float first[16], second[32], output = forward(tail, sums + place, first, second);
        float chance = sigmoid(output), miss = chance - sigmoid(samples[index].score / SCORE_SCALE);
        float error = 2 * miss * chance * (1 - chance), at_second[32];
        losses[index] = miss * miss;
        UNROLLED for (int neuron = 0; neuron < 32; neuron++) {
            bool is_open = 0 < second[neuron] && second[neuron] < 1;
            at_second[neuron] = is_open ? error * tail.output_weights[neuron] : 0;
            notes.gradients[0][neuron] = at_second[neuron];
            notes.gradients[1][neuron] = error * bounded(second[neuron], 0.0f, 1.0f);
        }
        _Pragma("unroll 1") for (int input = 0; input < 16; input++) {
            float sum = first[input], at_first = input == 15 ? error : 0;
            notes.activations[input] = bounded(sum, 0.0f, 1.0f);
            notes.activations[16 + input] = min(sum * sum, 1.0f);
            float clipped = 0 < sum && sum < 1, squared = fabsf(sum) < 1 ? 2 * sum : 0;
            UNROLLED for (int neuron = 0; neuron < 32; neuron++)
                at_first += at_second[neuron] * (clipped * tail.second_weights[input][neuron] +
                                                 squared * tail.second_weights[16 + input][neuron]);
            at_sums[place + input] = notes.gradients[2][input] = at_first;
        }
        notes.gradients[2][16] = error;
    }
}

// A thread for each run of 128 samples and each float of a tail.
KERNEL gather_tails(int threads, const Sample* samples, const TailNotes* notes, float* gradient) {
    EACH_THREAD(thread) {
        int place = thread % TAIL_FLOATS, row = place / 32, start = thread / TAIL_FLOATS * 128;
        float totals[8] = {};
        _Pragma("unroll 4") for (int index = start; index < start + 128; index++) {
            float term = notes[index].gradients[max(row - 32, 0)][place % 32];
            if (row < 32) term *= notes[index].activations[row];
            int own_bucket = output_bucket(samples[index]);
            UNROLLED for (int bucket = 0; bucket < 8; bucket++)
                totals[bucket] += bucket == own_bucket ? term : 0;
        }
        UNROLLED for (int bucket = 0; bucket < 8; bucket++)
            atomicAdd(gradient + bucket * TAIL_FLOATS + place, totals[bucket]);
    }
}

// A thread for each view and group. A word of the result has the upper halves of a pair's floats.
KERNEL unmultiply(int threads, const Words* clipped_sums, const float* at_inputs, Words* at_sums) {
    EACH_THREAD(thread) {
        Words clipped = clipped_sums[thread], pairs[2] = {};
        const float* at_view = at_inputs + first_product(thread / GROUPS) + thread % GROUPS;
        UNROLLED for (int lane = 0; lane < 16; lane++) {
            int sum = byte(clipped, lane), partner = byte(clipped, lane ^ 8);
            float slope = 0 < sum && sum < SUM_ONE ? partner * (1.0f / SUM_ONE) : 0;
            u32 half = (__float_as_uint(slope * at_view[lane % 8 * GROUPS]) + 0x8000) >> 16;
            pairs[lane / 4 % 2].word[lane % 4] |= half << lane / 8 * 16;
        }
        at_sums[2 * thread] = pairs[0];
        at_sums[2 * thread + 1] = pairs[1];
    }
}

// A thread for each chunk, row and group. Summing a row's users takes far fewer atomic additions
// than letting each view add to its rows.
KERNEL gather_rows(int threads, const u16* users, const int* user_counts,
                   const Words* __restrict__ at_sums, float* gradient) {
    EACH_THREAD(thread) {
        int list = thread / GROUPS, group = thread % GROUPS, count = user_counts[list];
        if (count == 0) continue;
        const u16* views = users + u64(list) * CHUNK;
        const Words* at_chunk = at_sums + 2 * (list / ROWS * CHUNK * GROUPS + group);
        float totals[16] = {};
        _Pragma("unroll 4") for (int user = 0; user < count; user++) {
            const Words* at_view = at_chunk + 2 * GROUPS * views[user];
            Words pairs[2] = {at_view[0], at_view[1]};
            UNROLLED for (int lane = 0; lane < 8; lane++) {
                u32 pair = pairs[lane / 4].word[lane % 4];
                totals[lane] += __uint_as_float(pair << 16);
                totals[8 + lane] += __uint_as_float(pair & 0xffff0000);
            }
        }
        UNROLLED for (int lane = 0; lane < 16; lane++)
            atomicAdd(gradient + list % ROWS * WIDTH + lane * GROUPS + group, totals[lane]);
    }
}

// A thread for each weight that the king buckets share. Every view has one king of its own, so
// those rows together have the gradient of the biases.
KERNEL gather_shared(int threads, const float* at_rows, float* at_shared, float* at_biases) {
    EACH_THREAD(place) {
        float total = 0;
        for (int bucket = 0; bucket < KING_BUCKETS; bucket++) total += at_rows[bucket * threads + place];
        at_shared[place] = total;
        if (place / WIDTH / 64 == 2 * KING) atomicAdd(at_biases + place % WIDTH, total);
    }
}

// A thread for each parameter.
KERNEL adam(int threads, float rate, float shrink, const float* gradients, float* weights,
            float* means, float* squares) {
    EACH_THREAD(place) {
        float gradient = gradients[place];
        float mean = means[place] = 0.9f * means[place] + 0.1f * gradient;
        float square = squares[place] = 0.999f * squares[place] + 0.001f * gradient * gradient;
        float moved = shrink * weights[place] - rate * mean / (sqrtf(square) + 1e-8f);
        weights[place] = bounded(moved, -31.0f, 31.0f);
    }
}

// A thread for each row and group.
KERNEL quantise_rows(int threads, const float* shared, float* rows, Words* integers) {
    EACH_THREAD(thread) {
        int row = thread / GROUPS;
        Words bytes = {};
        UNROLLED for (int lane = 0; lane < 16; lane++) {
            int neuron = lane * GROUPS + thread % GROUPS;
            float common = row < FIRST_THREAT ? shared[row % 768 * WIDTH + neuron] : 0;
            float largest = 127.0f / SUM_ONE, own = rows[row * WIDTH + neuron];
            float weight = bounded(own + common, -largest, largest);
            if (weight != own + common) rows[row * WIDTH + neuron] = weight - common;
            bytes.word[lane / 4] |= u32(128 + int(rintf(weight * SUM_ONE))) << lane % 4 * 8;
        }
        integers[thread] = bytes;
    }
}

// A thread for each weight of the first small layer.
KERNEL quantise_first_layer(int threads, float* weights, float* rounded) {
    EACH_THREAD(place) {
        weights[place] = bounded(weights[place], -127.0f / BYTE_ONE, 127.0f / BYTE_ONE);
        rounded[place] = rintf(weights[place] * BYTE_ONE) / BYTE_ONE;
    }
}

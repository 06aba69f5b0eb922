// Stockfish 17.1's network, to the last digit as in ../src/teacher. A view is 2 × sample + side.

const int TEACHER_WIDTH = 3072;
// The loads that a row of 16-bit weights takes, and those that a sample's 8-bit products take.
const int ROW_LOADS = TEACHER_WIDTH / 8, PRODUCT_LOADS = TEACHER_WIDTH / 16;
// The least label of a position that the tablebases call won.
const int WON = 700;

struct TeacherTail {
    int first_biases[16];
    int second_biases[32];
    signed char second_weights[32][32];
    int third_bias;
    signed char third_weights[32];
};

// A thread for each view.
KERNEL teacher_inputs(int threads, const Sample* samples, u16* rows) {
    EACH_THREAD(view) {
        const Sample& sample = samples[view / 2];
        int side = view % 2, flip = 56 * side ^ (sample.kings[side] % 8 < 4 ? 7 : 0);
        int king = sample.kings[side] ^ flip, bucket = 4 * (7 - king / 8) + 7 - king % 8;
        u64 squares = occupied(sample);
        for (int place = 0; squares; place++) {
            int kind = min(piece(sample, place) ^ side, 2 * KING);
            rows[32 * view + place] = 704 * bucket + 64 * kind + (pop_square(squares) ^ flip);
        }
    }
}

// A thread for each eight products. All views take the same 32 loads of a row before any takes the
// next, as that much of the weights fits the cache.
KERNEL teacher_products(int threads, int views, const Sample* samples, const u16* rows,
                        const Words* __restrict__ weights, const Words* biases, u64* products) {
    EACH_THREAD(thread) {
        int view = thread / 32 % views, load = thread / 32 / views * 32 + thread % 32;
        int men = __popcll(occupied(samples[view / 2]));
        Words low = biases[load], high = biases[ROW_LOADS / 2 + load];
        _Pragma("unroll 4") for (int place = 0; place < men; place++) {
            const Words* row = weights + ROW_LOADS * rows[32 * view + place] + load;
            Words more_low = row[0], more_high = row[ROW_LOADS / 2];
            UNROLLED for (int word = 0; word < 4; word++) {
                low.word[word] = __vadd2(low.word[word], more_low.word[word]);
                high.word[word] = __vadd2(high.word[word], more_high.word[word]);
            }
        }
        u64 bytes = 0;
        UNROLLED for (int lane = 0; lane < 8; lane++) {
            int one = bounded<int>(short(low.word[lane / 2] >> lane % 2 * 16), 0, 127);
            int other = bounded<int>(short(high.word[lane / 2] >> lane % 2 * 16), 0, 127);
            bytes |= u64(one * other >> 7) << 8 * lane;
        }
        products[view * (ROW_LOADS / 2) + load] = bytes;
    }
}

// A thread for each sample and neuron. The weights run by head, load and neuron.
KERNEL teacher_first_layer(int threads, const Sample* samples, const Words* __restrict__ products,
                           const Words* __restrict__ weights, int* sums) {
    EACH_THREAD(thread) {
        int sample = thread / 16, head = output_bucket(samples[sample]), sum = 0;
        _Pragma("unroll 4") for (int load = 0; load < PRODUCT_LOADS; load++) {
            Words inputs = products[sample * PRODUCT_LOADS + load];
            Words factors = weights[(head * PRODUCT_LOADS + load) * 16 + thread % 16];
            UNROLLED for (int word = 0; word < 4; word++)
                sum = __dp4a(int(inputs.word[word]), int(factors.word[word]), sum);
        }
        sums[thread] = sum;
    }
}

// A thread for each sample, whose score comes as the tablebases' verdict and leaves as its label.
KERNEL teacher_labels(int threads, Sample* samples, const u16* rows, const int* direct_terms,
                      const int* sums, const TeacherTail* tails) {
    EACH_THREAD(index) {
        Sample& sample = samples[index];
        int head = output_bucket(sample), men = __popcll(occupied(sample)), direct = 0;
        const u16* ours = rows + 64 * index;
        for (int place = 0; place < men; place++)
            direct += direct_terms[8 * ours[place] + head] - direct_terms[8 * ours[32 + place] + head];

        const TeacherTail& tail = tails[head];
        int inputs[30];
        UNROLLED for (int neuron = 0; neuron < 15; neuron++) {
            long long sum = sums[16 * index + neuron] + tail.first_biases[neuron];
            inputs[neuron] = min(sum * sum >> 19, 127LL);
            inputs[15 + neuron] = bounded<int>(sum >> 6, 0, 127);
        }
        long long shortcut = sums[16 * index + 15] + tail.first_biases[15];
        int layered = tail.third_bias + shortcut * 9600 / 8128;
        for (int neuron = 0; neuron < 32; neuron++) {
            int sum = tail.second_biases[neuron];
            UNROLLED for (int input = 0; input < 30; input++)
                sum += inputs[input] * tail.second_weights[neuron][input];
            layered += bounded(sum >> 6, 0, 127) * tail.third_weights[neuron];
        }

        int label = (direct / 2 / 16 + layered / 16) * 87 / 100 * 2 / 3, verdict = sample.score;
        label = verdict == 1 ? min(label, -WON) : verdict == 2 ? 0 : verdict == 3 ? max(label, WON) : label;
        sample.score = bounded(label, -32768, 32767);
    }
}
